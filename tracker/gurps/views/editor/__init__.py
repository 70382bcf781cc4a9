"""The forms in which a GURPS sheet and the GM's own rules are edited."""
