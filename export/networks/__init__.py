"""The torch side of each model."""
