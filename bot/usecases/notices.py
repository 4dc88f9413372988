"""The short fixed answers. They name no command, so a platform may add a line that does."""

from bot.request import Refusal
from bot.usecases.answers import Notice

HELP = Notice(
    "Mention me with a few sentences about something you're living through, and I'll find film "
    "characters who have been there."
)
NOT_YOURS = Notice(
    "I don't mirror other people's messages here. Mention me with a story of your own, or in "
    "reply to a message that you wrote."
)
NO_CHARACTERS = Notice("I have no characters for that message. I'm glad to hear a story of yours.")
_HELPLINES = "If you need someone now, there are free helplines at <https://findahelpline.com>."
"""For a story that could not be read, and so was not checked for danger."""
WORDS_LOST = Notice(
    "I was interrupted before I could answer, and I don't store what you type. Please send it "
    f"again. {_HELPLINES}"
)
FOCUS_LOST = Notice(
    "I was interrupted before I could answer, and I don't store a focus. Please ask again."
)
TOO_LITTLE = Notice("There isn't enough here to summarise yet. Try a longer period.")
NOTHING_MATCHES = Notice("I found nothing to quote for that focus or author.")
NOTHING_MISSED = Notice("You haven't missed much: there is too little since then to summarise.")
NOTHING_MORE = Notice("Those were all the topics that got people talking.")
QUIET = Notice("It has been quiet, so there is nothing to tell for this period.")
EXCLUDED = Notice("The moderators have asked me not to read that channel.")
FAILED = Notice("Something went wrong on my side, and it wasn't your doing. Please try again.")
STORY_FAILED = Notice(f"{FAILED.text} {_HELPLINES}")

REFUSALS = {
    Refusal.NOT_A_MODERATOR: Notice("Only moderators can ask for that."),
    Refusal.MAY_NOT_READ: Notice("I can only summarise history that you can read yourself."),
    Refusal.BAD_OPTIONS: Notice(
        "I couldn't follow those options. Try `summarize since 2h length short focus the vote`. "
        "There are also `author`, `map` and `private`."
    ),
    Refusal.PAUSED: Notice("The moderators have paused me here for now."),
    Refusal.SWITCHED_OFF: Notice("The moderators have switched that off in this channel."),
    Refusal.COOLING_DOWN: Notice(
        "That's as many as I can do for one person in an hour. Please come back a little later."
    ),
    Refusal.THREAD_FULL: Notice(
        "I've said enough in this thread for one day, but I'm glad to hear your story in private."
    ),
    Refusal.BUSY: Notice("I have too much waiting right now. Please ask again in a few minutes."),
}
