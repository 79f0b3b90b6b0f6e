"""The battle report, which the pages and the API share: its account, its maps and its files."""
