"""Close assault (SG-CA)."""
