"""The bot: use cases, platform adapters, the store and the command line."""
