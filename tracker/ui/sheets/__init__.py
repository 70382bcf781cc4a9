"""The widgets that the sheet panels of all rule systems are made of."""
