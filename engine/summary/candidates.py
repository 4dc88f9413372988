"""Ranks the shortlisted sentences, now that the encoder has read them."""

from dataclasses import dataclass

import numpy as np

from engine.summary import cues
from engine.summary.arrays import Flags, Floats, Indices, share_of_best
from engine.summary.cues import Cue
from engine.summary.meaning import Meaning
from engine.summary.reading import Reading
from engine.summary.textrank import textrank
from engine.summary.topics import Topics

_PARAPHRASE = 0.88
_SAME_MATTER = 0.55


@dataclass(frozen=True)
class Candidates:
    """Each array has one value per candidate, in thread order."""

    passages: Indices
    texts: list[str]
    messages: Indices
    people: Indices
    topics: Indices
    embeddings: Floats
    is_question: Flags
    is_trouble: Flags
    objects: Flags
    stance: Floats
    """From about -0.4, against, to 0.4, in favour."""
    settles: Flags
    """It is a fix, a decision, a correction or a moderator's word."""
    is_stale: Flags
    """A later message corrects it."""
    standing: Floats
    relevance: Floats
    """Closeness to the focus, or else to the title and the opening post, from 0 to 1."""
    worth: Floats
    """What its author, place, votes, tone and relevance make it worth."""
    rank: Floats
    """TextRank in the whole thread, from 0 to 1."""
    rank_in_topic: Floats


def rank_candidates(
    reading: Reading,
    passages: Indices,
    meaning: Meaning,
    topics: Topics,
    promise: Floats,
) -> Candidates:
    embeddings, relevance = meaning.embeddings, meaning.relevance
    texts = reading.texts(passages)
    messages = reading.message_of[passages]
    topic_of = topics.of_message[messages]
    alike = embeddings @ embeddings.T
    # Paraphrases that slipped past the word-based check share one vote.
    trust = reading.voice[passages] / np.maximum(1, (alike > _PARAPHRASE).sum(axis=1))
    is_question = np.array([Cue.QUESTION.is_in(text) for text in texts])
    rules = np.array([reading.messages[message].is_moderator for message in messages])
    corrects = np.array([Cue.CORRECTION.is_in(text) for text in texts])
    is_stale = _overruled(alike, topic_of, corrects & ~is_question) & ~is_question & ~rules
    # Among reviews or opinions a personal tone is no fault; in a conversation it is mostly banter.
    informs = np.exp(np.minimum(meaning.substance, 0.15) * (2.5 if reading.is_threaded else 0.5))
    informs *= np.where(meaning.like_the_title > _PARAPHRASE, 0.5, 1)  # the reader has seen it
    # The encoder hears "I support the ban" as half against, for the ban's sake.
    supports = np.array([Cue.SUPPORT.is_in(text) for text in texts])
    return Candidates(
        passages=passages,
        texts=texts,
        messages=messages,
        people=reading.people[messages],
        topics=topic_of,
        embeddings=embeddings,
        is_question=is_question,
        is_trouble=np.array([Cue.TROUBLE.is_in(text) for text in texts]),
        objects=np.array([Cue.OBJECTION.is_in(text) for text in texts]),
        stance=np.where(supports, np.maximum(meaning.stance, 0.25), meaning.stance),
        settles=(rules & ~is_question) | [cues.settles(text) for text in texts],
        is_stale=is_stale,
        standing=np.array([cues.standing(text) for text in texts]),
        relevance=relevance,
        worth=promise[passages] * relevance * informs * np.where(is_stale, 0.3, 1),
        rank=share_of_best(textrank(embeddings, trust)),
        rank_in_topic=_rank_in_topics(reading, topics, passages, embeddings, trust),
    )


def _overruled(alike: Floats, topics: Indices, corrects: Flags) -> Flags:
    """A later correction of the same matter makes a sentence stale."""
    same_matter = (alike > _SAME_MATTER) & (topics[:, None] == topics)
    stale: Flags = np.triu(same_matter & corrects, 1).any(axis=1)
    return stale


def _rank_in_topics(
    reading: Reading, topics: Topics, passages: Indices, embeddings: Floats, trust: Floats
) -> Floats:
    """TextRank among a topic's candidates, tempered by the words of all its other messages."""
    topic_of = topics.of_message[reading.message_of]
    ranks = np.zeros(len(passages))
    for topic in np.unique(topic_of[passages]):
        (mine,) = np.nonzero(topic_of[passages] == topic)
        (members,) = np.nonzero(topic_of == topic)
        typical = reading.typicality(members)[np.searchsorted(members, passages[mine])]
        central = textrank(embeddings[mine], trust[mine])
        ranks[mine] = share_of_best(central) * share_of_best(typical) ** 0.7
    return ranks
