"""Turns what people type into plain sentences."""
