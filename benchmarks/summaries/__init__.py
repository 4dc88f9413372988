"""Measures summaries beside their peers. Run `python -m benchmarks.summaries --help`."""
