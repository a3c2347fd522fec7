"""Tables made from events, and their queries."""
