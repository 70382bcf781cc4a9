"""Measures each speed figure beside its baseline: python3 run.py bench. docs/performance.md has the method."""
