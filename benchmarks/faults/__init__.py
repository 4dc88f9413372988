"""Counts lost and doubled answers while the bot is killed and its platform misbehaves."""
