"""The mirror's fixed sentences, in Markdown that every platform shows alike."""

from engine.mirror.result import Mirror, Reason

HELPLINES = (
    "You can find free, confidential helplines for your country, by phone, text or chat, at "
    "<https://findahelpline.com>."
)

WITHOUT_CHARACTERS: dict[Reason, str] = {
    "not_a_story": (
        "Tell me about something you've lived through, and I'll find film characters who have "
        "been there too. A sentence is enough: *I moved for work and still know nobody.*"
    ),
    "nobody_fits": (
        "Thank you for telling me. I don't know a character whose story is close enough to yours, "
        "and I'd rather not hand you a poor fit. If you feel like saying more, I'll look again."
    ),
    "own_life": (
        "I'm sorry it hurts this much, and I'm glad you said it. I'm a bot, and you deserve a "
        f"person right now.\n\n{HELPLINES} If you might act on this or aren't safe, call your "
        "emergency number now. If there's someone you trust, it's okay to wake them."
    ),
    "someone_else": (
        "It's frightening to fear for someone, and you were right to speak up. I'm a bot, and "
        f"this is too much to carry alone.\n\n{HELPLINES} They also advise people who are worried "
        "about someone else. If a life may be in danger now, call your emergency number."
    ),
    "unsafe": (
        "I'm sorry. You deserve to be safe, and this is not your fault. I'm a bot, and you need "
        "a person who can help.\n\nIf you're in danger now, call your emergency number, or get "
        f"to someone you trust if you safely can. {HELPLINES}"
    ),
}

HAVE_BEEN_THERE = {1: "Here is someone who has", 2: "These two have", 3: "These three have"}


def mirror_opening(mirror: Mirror, local_helplines: str = "") -> str:
    """Give the line above the characters or, where there are none, the whole answer."""
    if mirror.reason:
        added = local_helplines if mirror.outcome == "support" else ""
        return f"{WITHOUT_CHARACTERS[mirror.reason]}\n\n{added}".strip()
    themes = " and ".join(f"**{theme}**" for theme in mirror.themes)
    who = HAVE_BEEN_THERE.get(len(mirror.matches), "These characters have")
    return f"That sounds like {themes}. {who} been there:"
