"""Loopback stand-ins for the platforms."""
