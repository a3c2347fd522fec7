"""Sanguosha (三国杀): one engine, with its modes and packs."""
