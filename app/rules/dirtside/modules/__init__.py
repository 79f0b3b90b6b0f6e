"""House rules for Dirtside II."""
