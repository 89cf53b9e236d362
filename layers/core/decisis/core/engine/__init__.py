"""Deciding an episode: its subjects, their cards, rulings and explanations."""
