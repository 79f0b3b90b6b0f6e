"""The Portable Wargame on a real board. A stored square then only says which transport goes with which gun."""
