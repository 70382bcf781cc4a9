"""Other rule sets, as switches."""
