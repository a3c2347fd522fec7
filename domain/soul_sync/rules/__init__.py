"""The rules, as scripts that read the table, emit events and await prompts."""
