"""What people can tell the bot to do, by message or mention."""
