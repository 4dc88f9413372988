"""How promising each sentence is before the encoder has seen any of them."""

import numpy as np

from engine.summary.arrays import Flags, Floats, share_of_best
from engine.summary.conversations import NOBODY
from engine.summary.options import SummaryOptions
from engine.summary.reading import Reading

_MODERATOR = 1.5


def eligible(reading: Reading, options: SummaryOptions) -> Flags:
    """Leave out copies, chatter such as "lol" and "+1", and other people if one was asked for."""
    allowed: Flags = (reading.voice > 0) & reading.terms.says_something
    if options.author is not None:
        name = options.author.casefold().removeprefix("@").removeprefix("u/")
        is_theirs = [name in (m.author.casefold(), m.author_id) for m in reading.messages]
        allowed &= np.array(is_theirs)[reading.message_of]
    return allowed


def prior(reading: Reading) -> Floats:
    """Favour sentences with substance, early in a message that the community took notice of."""
    passages = reading.passages
    # A chat line needs more words to be understood by someone who wasn't there.
    full = 7 if reading.is_threaded else 3
    substance = np.minimum(1, np.diff(reading.terms.vectors.indptr) / full)
    early = 1 + 0.3 / (1 + np.array([passage.place for passage in passages]) / 2)
    value: Floats = substance * early * reading.voice**0.4 * _notice(reading)[reading.message_of]
    return value


def _notice(reading: Reading) -> Floats:
    """Votes count by their logarithm and at most half again, so they can't carry a joke alone."""
    messages, links = reading.messages, reading.links
    scores = np.array([message.score for message in messages], float)
    votes = np.log1p(np.maximum(scores, 0))
    replies = np.bincount(links.parent[links.is_direct], minlength=len(messages))
    is_poster = reading.opening is not None and reading.people == reading.people[reading.opening]
    value: Floats = (
        (1 + 0.5 * votes / max(votes.max(), 2))
        * np.where(scores < 0, 0.6, 1)
        * (1 + 0.1 * np.log1p(np.minimum(replies, 6)))
        / (1 + 0.15 * _depths(reading))
        * np.where(is_poster, 1.2, 1)
        * np.array([_MODERATOR if message.is_moderator else 1 for message in messages])
    )
    return value


def _depths(reading: Reading) -> Floats:
    """In a comment tree, each step down leans more on its parents and strays further."""
    depths = np.zeros(len(reading.messages))
    if not reading.links.is_chat:
        for position, parent in enumerate(reading.links.parent.tolist()):
            if parent not in (NOBODY, reading.opening):
                depths[position] = min(depths[parent] + 1, 6)
    return depths


def lexical_relevance(reading: Reading, focus: str | None) -> Floats:
    """Score shared words with the focus, or else with the title and the opening post."""
    terms = reading.terms
    if focus:
        return 0.03 + share_of_best(terms.vectors @ terms.vector(focus))
    subject = terms.vector(reading.thread.title) * (not reading.links.is_chat)
    in_opening = reading.message_of == reading.opening
    if in_opening.any():
        subject = subject + share_of_best(in_opening @ terms.vectors)
    pull = 2 if in_opening.any() else 0.5
    return 1 + pull * share_of_best((terms.vectors @ subject) * ~in_opening)
