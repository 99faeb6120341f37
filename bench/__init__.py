"""Benchmarks. `python -m bench` runs them all; docs/performance.md gives the method and the figures."""
