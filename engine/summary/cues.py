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
    r"|(?:can|should|do|are|did) (?:i|you|u|we)|wh(?:ich|at) \w+ (?:do |are |did )?(?:you|u)|i wanted to ask)\b"
    r"|^(?:what|how|why|where|which) (?!an? |i |you |we )[^.!]*$|^(?:what|how) (?:would|should)"
)
OPENS_A_SUBJECT = _phrases(
    r"\bany ?(?:one|body)\b|\bhow (?:do|can|to|would) |\bis there an?y?\b|\bquestion\b"
    r"|^(?:hi|hey|hello|gm)\b|\bi(?:'?m| am) (?:trying|having|getting)\b|\bi need\b"
)
TROUBLE = _phrases(
    r"\b(?:errors?|fail(?:s|ed|ing)|crash\w*|broken?|breaks|stuck|unable|can'?t (?:get|seem|find)"
    r"|(?:not|n'?t) (?:work|load|start|run|respond|post|connect)\w*|having (?:\w+ )?(?:trouble|issues?))\b"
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
    r"|^same|(?:can|could) (?:you|u)|i see you|me too|good question|let me (?:know|check)|dm me|i'?m (?:also|having|getting)|i also (?:have|get))\b"
)
THANKS = _phrases(r"\b(?:thanks?|thx|ty|tysm|(?:that|it) work(?:ed|s)|fixed it|gracias|merci)\b")
JOKES = _phrases(
    r"\b(?:lol+|ftfy|scumbag|lmf?ao+|rofl|fuck\w*|(?:ha){2,}h?|jk|xd|upvotes?|upboats?)\b|\s/s\b|[😂🤣💀😛😜😆]|!{2}"
)

_STILL_OPEN = _phrases(
    r"\b(?:not|never|if|whether|hope\w*|\w+n'?t)\b.{0,25}(?:fix|solv|work|decid)"
)
_LEANS_ON_CONTEXT = _phrases(
    r"^\W*(?:it|its|that|thats|this (?:is|was|one|will|would|\w+s)|these|those|they|he|she|but|or|then"
    r"|which|because|also|same|yes|yeah|yea|yep|no|nope|oh|ah|like|otherwise|instead|as for|i too|word|nah|not yet|exactly|depending|try|do|just)\b|^\w+, (?:but|that|it)\b|^\W*(?:i think|i guess|maybe) (?:it|that|they)"
)
_SMALL_TALK = _phrases(
    r"^\W*(?:thanks?|thank you|thx|i'?m glad|i'?d (?:love|be happy) to|let me|have a look|feel free|sorry|welcome|congrat\w+|good (?:morning|night|luck|job))\b"
    r"|\b(?:any (?:help|ideas?|suggestions?)|thanks in advance|appreciated?|(?:can|could) (?:some|any)"
    r" ?(?:one|body) (?:please )?help)\b"
)
_MACHINE_OUTPUT = re.compile(
    r"[{}]|=>|\);|^\W*at \S+ \(|\S{45}|^[A-Z_]{4,}=|^[$#>!] ?\w|\w@[\w-]+:[~/]|:\d+:\d+"
    r"|\b(?:error TS|Error \[)|^\W*(?:const|import|def|Traceback|File \"|\w*(?:Error|Exception|WARN\w*):|ERR[_!])"
)
_COMMAND = re.compile(r"(?:sudo|apt-get|p?npm|pip|git|cd|rm|ls|docker) [a-z-]")
_UNFINISHED = _phrases(r"(?:[:,;，]|\b(?:the|and|but|or|this|these|like|here|following))\s?\W?$")
_POINTING_WORDS = frozenset({"it", "that", "this", "them", "he", "she", "him", "those"})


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
        (not in_reply and _is_telegraphic(text, said), 0.55),
        (text.endswith(("...", "…")) or text.count("(") != text.count(")"), 0.8),
        ("@" in text or not (text[0].isalnum() or text[0] in "¿¡"), 0.75),
        (len(text) > 220 and text[0].islower(), 0.6),
        (text.isupper() and text.isascii(), 0.5),
    ):
        value *= kept if fault else 1
    return value


def _is_telegraphic(text: str, said: list[str]) -> bool:
    """A shell command or a list of keywords has symbols, and none of a sentence's small words."""
    symbols = sum(map(text.count, ("/", "_", "=", " -", "(", "|")))
    return symbols > 1 + 2 * sum(word in english("grammar") for word in said) / 3 or bool(
        _COMMAND.match(text)
    )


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
