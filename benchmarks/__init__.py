"""Separatrix timed beside its peers. Run with `python -m benchmarks`."""
