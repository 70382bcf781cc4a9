"""Plays a fight many times with the real controller, and counts. Knows no game."""
