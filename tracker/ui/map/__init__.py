"""The hex map: drawing it, moving tokens on it, and editing it."""
