"""Battles with no database: the computer against itself, or against random play."""
