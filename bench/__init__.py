"""Benchmarks that run whole programs."""
