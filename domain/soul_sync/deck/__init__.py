"""The cards, as data that an operator can replace."""
