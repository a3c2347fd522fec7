"""The rules lab: scenarios run for anyone, in the lane."""
