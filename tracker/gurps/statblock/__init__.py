"""Stat blocks: GURPS characters as text, read and written."""
