"""People often talk round a thing, and say it last."""

from engine.catalogue.themes import life_themes
from engine.mirror.heads import Reading
from engine.mirror.labels import WINDOW_TOKENS
from engine.mirror.reader import Reader
from engine.text.sentences import split_sentences

SURE = 0.85
UNHEARD = 0.05
GRAVE = ("grief", "illness")
"""A lighter ending is more often a closing remark than the point of the story."""


def heart_of(reader: Reader, story: str, whole: Reading) -> Reading:
    """Give the last sentence's reading if it tells of something grave that the rest drowns out."""
    *earlier, last = split_sentences(story)
    if not earlier:
        return whole
    [ending] = reader.read([last], WINDOW_TOKENS)
    theme = int(ending.life.argmax())
    is_grave = life_themes()[reader.labels.life[theme]].group in GRAVE
    is_sure = min(ending.kind["story"], ending.life[theme]) > SURE
    return ending if is_grave and is_sure and whole.life[theme] < UNHEARD else whole
