"""Opening, importing, saving and recovering the user's work."""
