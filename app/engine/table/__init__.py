"""The free-measure table, for games played with a tape. Lengths are in table units; x runs east and y north."""
