"""What the battle page draws, as plain data for the templates. It offers only what the rules offer."""
