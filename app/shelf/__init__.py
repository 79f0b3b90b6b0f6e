"""What people keep between games: their forces, scenarios, pictures and house rules."""
