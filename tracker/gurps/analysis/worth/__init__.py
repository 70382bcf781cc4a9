"""What a blow or an effect is worth, as the share of a fighter that it takes out of the fight."""
