"""What the templates draw."""
