"""Stargrunt on a real table: what the page shows and offers, and what the players declare."""
