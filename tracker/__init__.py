"""Combat Tracker runs tabletop fights for a game master."""

__version__ = "0.1.0"
