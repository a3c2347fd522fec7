"""Clubs, and the seasons that they run."""

from services.clubs.membership import leave_all

__all__ = ["leave_all"]
