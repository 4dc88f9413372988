"""Text in, results out. Synchronous, and free of platforms, databases and torch."""
