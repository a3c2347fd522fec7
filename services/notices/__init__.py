"""Notices to players who are away: their channels, and delivery from the outbox."""
