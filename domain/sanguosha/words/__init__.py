"""The sentences that belong to no one mode or pack."""
