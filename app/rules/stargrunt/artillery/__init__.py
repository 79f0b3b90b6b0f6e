"""Off-table artillery (SG-ART)."""
