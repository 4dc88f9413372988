"""Prepares the ONNX models on first use and runs them."""
