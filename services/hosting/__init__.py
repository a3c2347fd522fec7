"""Running the API and the worker as processes: sockets, signals and restarts."""
