"""Use cases for matches that are over: audit, export, import and explanations."""
