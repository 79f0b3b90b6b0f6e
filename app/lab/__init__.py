"""Battles with no database: the computer against itself, on many cores, and what the results show."""
