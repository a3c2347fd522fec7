"""The web client: Jinja pages that each start one ES module."""
