"""The standard cards."""
