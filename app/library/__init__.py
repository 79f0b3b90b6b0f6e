"""The installed games and modules, with their rules, data and scenarios, and a club's own files on top."""
