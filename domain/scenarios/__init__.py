"""Rules questions written down as files, and played on the real engine."""
