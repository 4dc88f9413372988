"""The characters, and the life themes they stand for."""
