"""Telling people, by email or webhook, that something waits for them."""
