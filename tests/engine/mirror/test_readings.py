import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from engine.mirror.labels import WINDOW_TOKENS
from engine.mirror.reader import _windows
from engine.mirror.readings import stored_readings
from engine.mirror.story import story_text

TEXTS = ["She misses her home.", "He has lost his job.", "They fall in love."]


def test_only_new_texts_are_read(engine, tmp_path, monkeypatch):
    reader, read_texts = engine.reader, []
    before = stored_readings(reader, TEXTS[:2], tmp_path)
    read = reader.read
    monkeypatch.setattr(reader, "read", lambda t, most: read_texts.extend(t) or read(t, most))

    after = stored_readings(reader, TEXTS[::-1], tmp_path)

    assert [text for text in read_texts if text] == TEXTS[2:]
    np.testing.assert_array_equal(after["embedding"][:0:-1], before["embedding"])


def test_another_model_reads_everything_again(engine, tmp_path, monkeypatch):
    stored_readings(engine.reader, TEXTS, tmp_path)
    monkeypatch.setattr(engine.reader, "name", "retrained")
    stored_readings(engine.reader, TEXTS, tmp_path)
    assert len(list(tmp_path.rglob("embedding.npy"))) == 2


@given(st.integers(2, 3000))
def test_windows_hold_every_token_between_the_marks(length):
    windows = _windows(np.arange(length))
    assert set(np.concatenate(windows)) == set(range(length))
    assert all(len(w) <= WINDOW_TOKENS and (w[0], w[-1]) == (0, length - 1) for w in windows)


@given(st.text(st.characters(exclude_categories=[])))
def test_any_text_becomes_one_line_that_can_be_tokenised(typed):
    assert b"\n" not in story_text(typed).encode()
