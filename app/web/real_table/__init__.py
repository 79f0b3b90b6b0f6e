"""The pages of a game on a real table: one for a phone or tablet, and one for the room."""
