"""What the battle pages of all games are built from. `panel` suits any map, and the rest a free-measure table."""
