"""The widgets that only GURPS has: the character sheet."""
