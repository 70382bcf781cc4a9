"""The features that spells brought into the catalogue, and that any row may use."""
