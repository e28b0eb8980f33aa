"""Everything on disk but the models: decks, casts, saves, settings and history."""
