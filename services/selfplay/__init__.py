"""Runs of bot games in memory, on all cores."""
