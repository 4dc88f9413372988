"""Threads, and the files they come in."""
