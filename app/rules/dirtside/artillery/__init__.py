"""Artillery (DS-ART): batteries and their ammunition, calls for fire, and missions."""
