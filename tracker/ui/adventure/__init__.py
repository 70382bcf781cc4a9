"""An adventure between fights: its scenes, the party, spoils and the journal."""
