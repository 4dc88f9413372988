"""What a sentence's wording tells: whether it asks, settles or objects, and stands on its own.

The phrases are mostly English. Other languages are judged by punctuation, length and embeddings.
"""

import re

from engine.text.words import UNSPACED_CHARACTER, english, words


def _phrases(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


QUESTION = _phrases(
    r"[?？؟]\W*$|^(?:(?:hi|hey|hello|guys|also|but)\W+){0,3}(?:(?:does |has |can |is )?any(?:one|body)"
    r"|how (?:do|can|to|would|are)|(?:what|where|why|when)(?:'?s| is| are| do| does)|is (?:there|it)"
    r"|(?:can|should|do|are|did) (?:i|you|u|we))\b"
)
OPENS_A_SUBJECT = _phrases(
    r"\bany ?(?:one|body)\b|\bhow (?:do|can|to|would) |\bis there an?y?\b|\bquestion\b"
    r"|^(?:hi|hey|hello|gm)\b|\bi(?:'?m| am) (?:trying|having|getting)\b|\bi need\b"
)
SETTLES = _phrases(
    r"\b(?:fix(?:ed|es)|(?:the|a|real) (?:fix|solution|cause)|solved|resolved|workaround|turns out"
    r"|(?:that|it|this) worked|works now|figured (?:it )?out|root cause|decided|decision"
    r"|from now on|going forward|(?:stops|goes away|went away) (?:if|when|after))\b"
)
CORRECTS = _phrases(
    r"^(?:edit|update|correction|actually|scratch that|never ?mind|nvm|my bad)\b"
    r"|\b(?:i was wrong|(?:real|actual) (?:fix|cause)|turns out|ignore (?:my|that|what)"
    r"|(?:moved|changed|postponed|rescheduled|extended) to)\b"
)
ADVISES = _phrases(
    r"^(?:yes|no|yeah|yep|nope|just|run|use|set|add|check|install|change|make sure)\b"
    r"|\b(?:try|you (?:can|need|should|have to|could)|because|it'?s (?:in|for))\b"
)
EXPLAINS = _phrases(r"\b(?:because|caused|due to|the reason|which means|so that|as a result)\b")
OBJECTS = _phrases(
    r"\b(?:disagree|not true|(?:that'?s|you'?re|is) (?:wrong|false|unfair)|bad idea|oppose"
    r"|(?:i'?m|am) against|don'?t (?:think|agree)|on the (?:contrary|other hand))\b|^(?:no|nah)[,.]"
)
DODGES = _phrases(
    r"\b(?:no (?:idea|clue)|not sure|dunno|idk|i don'?t know|same (?:here|issue|problem|error)"
    r"|me too|good question|let me (?:know|check)|dm me|i'?m (?:also|having|getting)|i also (?:have|get))\b"
)
THANKS = _phrases(r"\b(?:thanks?|thx|ty|tysm|(?:that|it) work(?:ed|s)|fixed it|gracias|merci)\b")
JOKES = _phrases(
    r"\b(?:lol+|lmf?ao+|rofl|(?:ha){2,}h?|jk|xd|ftfy|upvotes?|upboats?)\b|\s/s\b|[😂🤣💀]|!{2}"
)

_STILL_OPEN = _phrases(
    r"\b(?:not|never|if|whether|hope\w*|\w+n'?t)\b.{0,25}(?:fix|solv|work|decid)"
)
_LEANS_ON_CONTEXT = _phrases(
    r"^\W*(?:it|its|that|thats|this (?:is|was|one|will|would)|these|those|they|he|she|but|or|then"
    r"|which|because|also|same|yes|yeah|yea|yep|no|nope|oh|ah|like|otherwise|instead)\b"
)
_SMALL_TALK = _phrases(
    r"^\W*(?:thanks?|thank you|thx|sorry|welcome|congrat\w+|good (?:morning|night|luck|job))\b"
    r"|\b(?:any (?:help|ideas?|suggestions?)|thanks in advance|appreciated?|(?:can|could) (?:some|any)"
    r" ?(?:one|body) (?:please )?help)\b"
)
_MACHINE_OUTPUT = re.compile(
    r"[{}]|=>|\);|^\W*at \S+ \(|\S{45}|^[A-Z_]{4,}=|^[$#>!] ?\w|\w@[\w-]+:[~/]|:\d+:\d+"
    r"|^\W*(?:const|import|def|Traceback|File \"|\w*(?:Error|Exception|ERR\w*|WARN\w*):)"
)
_UNFINISHED = _phrases(r"(?:[:,;，]|\b(?:the|and|but|or|this|these|like|here|following))\s?\W?$")
_POINTING_WORDS = frozenset({"it", "that", "this", "them", "he", "she", "him", "those"})


def size(text: str) -> float:
    """Return the length in words, on the scale of English."""
    return len(words(text)) - 0.45 * len(UNSPACED_CHARACTER.findall(text))


def standing(text: str, *, in_reply: bool = False) -> float:
    """Return how well the sentence reads alone, or under what it answers, from 0 to 1."""
    said = words(text)
    if not said or is_machine_output(text):
        return 0
    fillers = sum(word in english("filler") for word in said) / len(said)
    pointing = sum(word in _POINTING_WORDS for word in said) / len(said)
    value = max(0.1, 1 - 2 * fillers - 1.5 * pointing)
    for fault, kept in (
        (not in_reply and _LEANS_ON_CONTEXT.match(text), 0.7),
        (_SMALL_TALK.search(text), 0.4),
        (_UNFINISHED.search(text[-15:]), 0.6),
        (JOKES.search(text), 0.7),
        (text.isupper() and text.isascii(), 0.5),
    ):
        value *= kept if fault else 1
    return value


def is_machine_output(text: str) -> bool:
    """Tell code, logs and stack traces that were pasted without a code block."""
    symbols = sum(map(text.count, "=<>|\\/_[]$;"))
    is_spaced = not UNSPACED_CHARACTER.search(text)
    return symbols > 3 + len(text) / 15 or bool(is_spaced and _MACHINE_OUTPUT.search(text))


def settles(text: str) -> bool:
    """Tell whether it reports a fix, a decision or a correction."""
    return bool(SETTLES.search(text) or CORRECTS.search(text)) and not (
        QUESTION.search(text) or _STILL_OPEN.search(text)
    )
