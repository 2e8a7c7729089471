"""Benchmarks: `python -m bench --help`. docs/performance.md describes them."""
