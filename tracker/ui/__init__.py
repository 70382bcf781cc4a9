"""The window. Only this package imports Qt, and it holds no rule."""

NAME = "Combat Tracker"
