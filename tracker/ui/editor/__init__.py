"""The sheet editor: draws the forms that a game describes."""
