"""Soul Sync (灵魂同调): a free-for-all in which each character can turn into a stronger form."""
