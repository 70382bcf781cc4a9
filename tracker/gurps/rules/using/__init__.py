"""Using an item, or a trait that is an action."""
