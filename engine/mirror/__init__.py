"""Finds the characters who lived through a story."""
