"""What people keep between games: their forces, scenarios and pictures."""
