"""The widgets of SciFi20."""
