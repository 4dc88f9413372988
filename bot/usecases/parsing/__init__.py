"""Reads what people type. Errors never repeat the input, so they are safe to post."""
