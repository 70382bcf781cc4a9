"""Combat Tracker runs tabletop fights for a game master."""
