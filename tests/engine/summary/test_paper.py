import numpy as np
import pytest

from engine.summary.arrays import unit
from engine.summary.options import Method, Reduction
from engine.summary.textrank import DAMPING, textrank
from tests.engine.summary.forge import loose

WEATHER = ["It will rain all day.", "Tomorrow brings heavy rain.", "Expect storms and rain."]
MUSIC = ["The guitar is a popular instrument.", "She plays guitar in a band."]
THREAD = loose(*MUSIC, *WEATHER, "The forecast says wet weather.")


def test_textrank_agrees_with_pagerank_on_the_full_matrix():
    vectors = unit(np.random.default_rng(0).random((30, 5)) ** 3)
    edges = vectors @ vectors.T - np.eye(30)
    walk = np.eye(30) - DAMPING * edges / edges.sum(axis=0)
    expected = np.linalg.solve(walk, np.full(30, 1 - DAMPING))
    assert textrank(vectors, np.ones(30)) == pytest.approx(expected, abs=0.005)


@pytest.mark.parametrize("reduction", [Reduction.NONE, Reduction.PCA])
@pytest.mark.parametrize("method", [Method.KMEANS, Method.GAUSSIAN_MIXTURE])
def test_clustering_picks_from_each_subject(summarize, method, reduction):
    points = summarize(THREAD, points=2, method=method, reduction=reduction).points
    assert [point.text in MUSIC for point in points] == [False, True]


def test_textrank_picks_from_the_main_subject(summarize):
    assert summarize(THREAD, points=1, method=Method.TEXTRANK).points[0].text not in MUSIC


def test_baselines(summarize):
    assert [point.text for point in summarize(THREAD, points=2, method=Method.LEAD).points] == MUSIC
    shuffled = summarize(THREAD, points=6, method=Method.RANDOM).points
    ids = [point.message_id for point in shuffled]
    assert ids != sorted(ids) == [message.id for message in THREAD.messages]


@pytest.mark.parametrize("method", list(Method))
@pytest.mark.parametrize("texts", [[""], MUSIC[:1], MUSIC[:1] * 3])
def test_every_method_survives_too_few_sentences(summarize, method, texts):
    assert bool(summarize(loose(*texts), points=5, method=method).points) == any(texts)
