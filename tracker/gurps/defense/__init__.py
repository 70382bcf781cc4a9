"""Active defenses."""
