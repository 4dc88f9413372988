"""Measures quality and speed beside the peers."""
