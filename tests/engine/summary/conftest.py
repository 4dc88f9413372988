import pytest

from engine.summary.options import SummaryOptions
from engine.summary.summarizer import Summarizer


@pytest.fixture(scope="session")
def summarizer(models):
    """The real encoder without the crisis model, so that these tests outlive its retraining."""
    return Summarizer(models.sentence_encoder, in_crisis=lambda texts: [False] * len(texts))


@pytest.fixture
def summarize(summarizer):
    return lambda thread, **options: summarizer.summarize(thread, SummaryOptions(**options))
