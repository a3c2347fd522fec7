"""Postgres, Redis, settings and the private servers."""
