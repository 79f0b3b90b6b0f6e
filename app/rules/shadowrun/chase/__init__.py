"""Vehicles, and the Vehicle Combat Turn."""
