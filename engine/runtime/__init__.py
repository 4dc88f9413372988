"""Prepares the ONNX models on first use and runs them."""

import os

# onnxruntime reads this once, as it is imported, and reports home without it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
