"""Benchmarks beside peers, in one run. docs/speed.md and docs/shorten.md give the method and the figures."""
