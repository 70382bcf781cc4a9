"""What the sheet editor shows and what each input means, for any game and with no widget in it."""
