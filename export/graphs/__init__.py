"""Exports the models to ONNX, and checks the engine's results against torch."""
