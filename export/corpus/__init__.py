"""Reads what the models learn from."""
