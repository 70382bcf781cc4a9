"""GURPS Lite, as switches."""
