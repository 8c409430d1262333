"""Timings and page weights. `make bench` runs them all; `python -m benchmarks large` runs one."""
