"""Campaigns: factions, rounds, battles, and the ledger whose sum is how things stand."""
