from dataclasses import replace

import pytest

from engine.summary.reading import read
from engine.threads.thread import Message, Thread
from tests.engine.summary.forge import loose, thread_of


def test_fragments_of_one_sentence_are_joined():
    lines = ["the export crashes", "when compression is on", "lol", "Unrelated news follows."]
    passages = read(thread_of([("kit", line, 0) for line in lines])).passages
    assert [(passage.text, list(passage.messages)) for passage in passages] == [
        ("the export crashes when compression is on", [0, 1]),
        ("lol", [2]),
        ("Unrelated news follows.", [3]),
    ]


@pytest.mark.parametrize("change", [{"author": "sol"}, {"author_id": "namesake"}, {"id": "gone"}])
def test_fragments_are_not_joined_across_people_or_into_unquotable_text(change):
    first, second = thread_of([("kit", "the export crashes", 0), ("kit", "when idle", 0)]).messages
    reading = read(Thread("t", "", (first, replace(second, **change))), frozenset({"gone"}))
    assert reading.passages[0].text == "the export crashes"


def test_names_untangle_interleaved_conversations():
    lines = [
        ("ann", "how do I mount a usb disk at boot?"),
        ("bob", "does anyone know why my wifi driver drops the signal?"),
        ("cy", "ann: put the usb disk in fstab"),
        ("cy", "bob: which wifi driver is it?"),
        ("ann", "cy: which fstab line does the disk need?"),
        ("bob", "cy: the broadcom wifi driver"),
    ]
    reading = read(Thread("t", "", tuple(Message(str(n), *line) for n, line in enumerate(lines))))
    assert reading.links.conversation.tolist() == [0, 1, 0, 1, 0, 1]
    assert reading.passages[2].text == "put the usb disk in fstab"


def test_a_copy_counts_for_nothing_but_a_contradiction_counts():
    claim = "We should ban memes in the general channel."
    assert read(loose(claim, claim.upper())).voice.tolist() == [1, 0]
    assert read(loose(claim, claim.replace("should", "should not"))).voice.tolist() == [1, 1]


def test_replies_that_loop_or_point_nowhere_are_harmless():
    messages = (
        Message("a", "x", "One.", "b"),
        Message("b", "y", "Two.", "a"),
        Message("c", "z", "", "?"),
    )
    assert read(Thread("t", "", messages)).links.parent.tolist() == [-1, 0, -1]
