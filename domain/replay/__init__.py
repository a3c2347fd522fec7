"""The replay file: a whole match that anyone can read and check."""
