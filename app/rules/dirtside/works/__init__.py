"""Engineering work (DS-ENG): bridges, demolition, repair, digging and fire at buildings."""
