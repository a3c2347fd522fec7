"""A private Postgres and Redis, for those who run none of their own."""
