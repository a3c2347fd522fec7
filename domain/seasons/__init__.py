"""A season's arithmetic: who plays whom, what a win is worth, and the standings."""
