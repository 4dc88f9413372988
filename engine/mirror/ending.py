"""People often talk round a thing, and say it last."""

from engine.mirror.heads import Reading
from engine.mirror.labels import WINDOW_TOKENS
from engine.mirror.reader import Reader
from engine.text.sentences import split_sentences

SURE = 0.85
UNHEARD = 0.05


def heart_of(reader: Reader, story: str, whole: Reading) -> Reading:
    """Give the last sentence's reading if it plainly tells what the rest of the story drowns."""
    *earlier, last = split_sentences(story)
    if not earlier:
        return whole
    [ending] = reader.read([last], WINDOW_TOKENS)
    theme = ending.life.argmax()
    is_story = ending.kind["story"] > SURE
    return (
        ending if is_story and ending.life[theme] > SURE and whole.life[theme] < UNHEARD else whole
    )
