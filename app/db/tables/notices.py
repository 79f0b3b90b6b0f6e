"""Where people are told, and what they have yet to be told."""
