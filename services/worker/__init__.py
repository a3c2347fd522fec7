"""The process that plays bots, fires timeouts and runs background jobs."""
