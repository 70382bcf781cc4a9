"""The turn sequence, maneuvers and postures."""
