"""One folder for each platform. Each implements `bot.usecases.platform.Platform`."""
