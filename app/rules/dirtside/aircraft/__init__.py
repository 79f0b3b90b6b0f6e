"""Aerospace craft and air defence (DS-AIR)."""
