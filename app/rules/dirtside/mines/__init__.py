"""Minefields (DS-MINE): laying, entering and clearing them."""
