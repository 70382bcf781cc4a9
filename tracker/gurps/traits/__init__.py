"""Advantages and disadvantages that change the rules."""
