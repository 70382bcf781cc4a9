"""Combat on the hex map."""
