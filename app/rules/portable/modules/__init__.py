"""Rule modules for The Portable Wargame. The base game imports none of them."""
