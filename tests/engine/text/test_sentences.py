import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.text.sentences import split_sentences

PROSE = [
    "The exporter crashes whenever Texture Compression is on and the project holds a large atlas.",
    "Dr. Okafor thinks that version 4.2 brought the fault in, e.g. through the new packer.",
]


@pytest.mark.parametrize("width", [30, 45, 60, 72, 80])
def test_hard_wraps_do_not_end_sentences(width):
    assert split_sentences(textwrap.fill(" ".join(PROSE), width)) == PROSE


@pytest.mark.parametrize(
    "sentences",
    [
        ["Das ist z. B. ein Test, bzw. ca. drei.", "Er sagte: „Das geht nicht.“", "Dann ging er."],
        ["Am 3. Mai ist das Treffen.", "Wir kommen."],
        ["El Sr. López vino.", "¿Qué tal?"],
        ["no caps here.", "still two sentences"],
    ],
)
def test_abbreviations_and_quotation_marks(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_scripts_without_spaces():
    sentences = ["我用GPU跑了API测试。", "速度很快！", "NASAの発表は本当ですか？", "はい。"]
    assert split_sentences("".join(sentences)) == sentences


def test_typed_line_breaks_end_sentences():
    lines = ["anyone around", "my build is broken again", "tried everything"]
    assert split_sentences("\n".join(lines)) == lines


def test_an_unpunctuated_run_is_cut_between_clauses():
    pieces = split_sentences("i tried the new driver for a whole week but it kept crashing " * 20)
    assert len(pieces) > 3
    assert all(piece.startswith("but ") for piece in pieces[1:])


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("aB1 .,!?\n\"'(。語", max_size=900))
def test_no_character_is_lost_and_every_piece_is_quotable(text):
    pieces = split_sentences(text)
    assert "".join("".join(pieces).split()) == "".join(text.split())
    assert all(0 < len(piece) <= 360 and "\n" not in piece for piece in pieces)
