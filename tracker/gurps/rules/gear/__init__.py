"""Gear that changes hands, and the load that it makes."""
