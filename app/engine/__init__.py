"""The pure, game-neutral core: no database, clock, file or request."""
