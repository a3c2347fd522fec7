"""When and how to use each skill. Each module lists its judges in `JUDGES`."""
