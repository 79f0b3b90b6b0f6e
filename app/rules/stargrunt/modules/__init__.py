"""Rule modules for Stargrunt II. The base game imports none of them."""
