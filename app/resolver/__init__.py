"""The one door to a game: authorise, lock, apply, record, announce. The pages and the API both call these."""
