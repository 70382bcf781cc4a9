"""Hex geometry and the map. Knows no game."""
