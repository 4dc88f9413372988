"""Measures the bot on Discord, and checks it against what others say of Discord."""
