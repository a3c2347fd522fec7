"""What a match is made of: events, the table, the reducer and the secrets. No rules."""
