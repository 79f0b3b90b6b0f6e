"""Close assault (DS-CA-1 to DS-CA-3)."""
