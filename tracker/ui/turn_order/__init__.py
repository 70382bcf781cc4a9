"""The turn order: a list beside the map, or a table in its place."""
