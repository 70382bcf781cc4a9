"""The SciFi20 rules. A "page" here is a short form of a heading in the Combat Manual."""
