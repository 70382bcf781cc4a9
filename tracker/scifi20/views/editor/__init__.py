"""The forms in which SciFi20's sheets are edited."""
