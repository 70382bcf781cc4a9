"""The maneuver bar, and the card that shows the open question."""
