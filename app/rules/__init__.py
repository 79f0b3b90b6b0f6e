"""The games, one pure package each. A package exports `SYSTEM`, and each folder in its `modules` exports `MODULE`."""
