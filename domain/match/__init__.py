"""A match of any game: its room, its log and what each viewer may see of both."""
