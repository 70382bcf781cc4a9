"""The rules of "Special Situations", as switches."""
