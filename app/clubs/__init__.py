"""Clubs: their members, their library and their house-rule sets."""
