"""An invented weekend in a game developers' server. Every line is model-written."""

from datetime import UTC, datetime, timedelta

from engine.threads.thread import Message, Thread

START = datetime(2025, 3, 7, 18, tzinfo=UTC)

# (author, text, how many lines back it replies to)
PROMO = [
    ("Marlow", "Banning self-promo punishes the small artists who built this server.", 0),
    ("tessellate", "I support the self-promo ban, the channel is much better without shops.", 1),
    ("okra", "lol", 0),
    ("junebug", "Small artists need self-promo to find their first customers.", 2),
    ("Dario", "Half of the channel was shop links last week.", 1),
    ("wren", "A ban on self-promo will hurt artists and drive them to other servers.", 1),
    ("ash", "+1", 0),
    ("pocketowl", "Could self-promo get a weekly thread instead of a ban?", 0),
    ("Marlow", "Nobody reads weekly threads, so the artists still lose.", 1),
    ("kit", "The shop links buried every real question in the channel.", 1),
    ("sol", "Artists who only drop shop links never join the conversation.", 1),
    ("Imke", "Self-promo moves to the showcase channel for a month, then we vote.", 0),
    ("okra", "fair enough", 1),
]
JAM = [
    ("pocketowl", "Does the game jam close at midnight UTC or local time?", 0),
    ("wren", "no idea, I was wondering about the jam too", 1),
    ("Dario", "The jam closes Friday at 23:59 UTC, and late builds aren't ranked.", 2),
    ("pocketowl", "thanks!", 1),
    ("kit", "Our jam team still needs a day for the audio.", 2),
    ("ash", "The jam deadline always sneaks up on my team.", 1),
    ("sol", "I will upload a jam build early just in case.", 1),
]
CRASH = [
    ("junebug", "Export crashes in 4.2 whenever my project has a large texture atlas.", 0),
    ("okra", "same export crash here", 1),
    ("kit", "Reinstalling the export templates should fix the export crash.", 2),
    ("junebug", "```\nERROR: atlas.cpp:41 segfault\n```", 0),
    ("kit", "I was wrong: the export crash stops if you turn off texture compression.", 2),
    ("junebug", "that worked, thanks", 1),
]


def thread_of(*conversations, title="general"):
    """Join conversations into one channel, an hour apart."""
    messages = []
    for hour, lines in enumerate(conversations):
        for step, (author, text, back) in enumerate(lines):
            number = len(messages)
            messages.append(
                Message(
                    id=f"m{number}",
                    author=author,
                    text=text,
                    reply_to=f"m{number - back}" if back else None,
                    time=START + timedelta(hours=hour, seconds=15 * step),
                    url=f"https://chat.example/m{number}",
                    is_moderator=author == "Imke",
                )
            )
    return Thread("forge", title, tuple(messages))


def loose(*texts, title=""):
    """Comments by different people, with no times or replies."""
    messages = (Message(f"m{n}", f"person{n}", text) for n, text in enumerate(texts))
    return Thread("loose", title, tuple(messages))


WEEKEND = thread_of(PROMO, JAM, CRASH)
