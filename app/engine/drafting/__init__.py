"""Editing a scenario: what a game declares about its format, and the edits that any game's scenario can take."""
