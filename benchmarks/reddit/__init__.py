"""Measures the Reddit adapter on recordings of the real API."""
