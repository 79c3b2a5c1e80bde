"""Runs the real programs as a user would, for the end-to-end tests and the benchmarks."""
