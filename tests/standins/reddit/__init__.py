"""A stand-in for Reddit, on loopback."""
