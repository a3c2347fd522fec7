"""Who plays: names, passwords, sessions and table chat."""
