"""Each module that can be run measures one thing: `python -m benchmarks.NAME [--quick]`."""
