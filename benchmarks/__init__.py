"""The benchmark: `python -m benchmarks --help`. It needs the `bench` extra."""
