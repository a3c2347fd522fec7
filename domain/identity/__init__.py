"""Sanguosha's identity mode (三国杀身份局)."""
