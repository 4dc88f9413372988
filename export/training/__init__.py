"""Trains the bi-encoder and the CCM. Imports no optimum, so it runs on transformers 4 and 5."""
