"""House rules for Shadowrun."""
