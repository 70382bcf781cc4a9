"""Reading what other programs saved: a module for each format."""
