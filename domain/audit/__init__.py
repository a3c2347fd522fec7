"""Checks that a finished match is the one that was played, and was played by the rules."""
