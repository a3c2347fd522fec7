"""The use cases of a match: load, decide, append."""
