"""Benchmarks of the mirror. docs/mirror.md gives their commands and results."""
