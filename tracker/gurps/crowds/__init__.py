"""Running many NPCs at once."""
