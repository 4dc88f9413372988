"""Picks the quotes that stand for a thread."""
