"""Dirtside on a real table. Stored places then mean nothing: see `RealField`."""
