"""The controller, its commands and questions, dice, modifiers and the log. Knows no game."""
