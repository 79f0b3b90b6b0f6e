"""Vehicles and heavy weapons (SG-VEH, SG-HVY)."""
