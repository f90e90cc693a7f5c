"""Measurements and the fault test. Each runs as `python -m benchmarks.NAME`."""
