"""What each thing on a sheet does in a fight, and how much of that happens by itself."""
