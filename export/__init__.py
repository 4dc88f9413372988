"""Offline work that writes the engine's assets: training, and export to ONNX."""
