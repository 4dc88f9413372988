"""Offline work that writes the engine's assets: training, and export to ONNX."""

import engine.runtime  # noqa: F401  (switches telemetry off before optimum imports onnxruntime)
