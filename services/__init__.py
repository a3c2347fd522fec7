"""Use cases, and the thin API, worker, web and command-line shells around them."""
