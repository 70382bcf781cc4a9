"""The library panel, importing, exporting, and what happens between fights."""
