"""Sandtable: shared battle tracking and an umpire for tabletop wargames."""
