"""Select's measure of how alike two texts are."""

import numpy as np

from engine.runtime.vectors import Floats

THEME_FLOOR = 0.01
COSINE_WEIGHT = 4.0


def likeness(shared_themes: Floats, cosine: Floats) -> Floats:
    """The chance of a shared theme finds the experience; the cosine adds its particulars."""
    score: Floats = np.log(THEME_FLOOR + shared_themes) + COSINE_WEIGHT * cosine
    return score
