"""Personal combat: people, creatures and objects."""
