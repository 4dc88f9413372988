"""The short fixed answers."""

from bot.request import Refusal
from bot.usecases.answers import Notice

HELP = Notice(
    "Mention me with a few sentences about something you're living through, and I'll find film "
    "characters who have been there. Moderators can use `/summarize` for a thread's main points."
)
TOO_LITTLE = Notice(
    "There isn't enough here to summarise yet. I read a whole thread, or a channel's last day."
)
FAILED = Notice("Something went wrong on my side, and it wasn't your doing. Please try again.")

REFUSALS = {
    Refusal.NOT_A_MODERATOR: Notice("Only moderators can ask for a summary."),
    Refusal.MAY_NOT_READ: Notice("I can only summarise history that you can read yourself."),
    # The story behind this one goes unread, so it can't be told from a call for help.
    Refusal.BUSY: Notice(
        "I have too much waiting to read this now. Please ask again in a few minutes. If you need "
        "someone sooner, there are free helplines at <https://findahelpline.com>."
    ),
}
