"""The `shiguan` command. Each module here that has `commands` adds them to it."""
