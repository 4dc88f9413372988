"""The methods and baselines of Žagar and Robnik-Šikonja (2021), as the paper has them."""

import warnings

import numpy as np

from engine.errors import InputError, SetupError
from engine.summary.arrays import Floats, Indices, best_first, unit
from engine.summary.options import Method, Reduction
from engine.summary.textrank import textrank

MAX_SENTENCES = 20_000
_UMAP_NEIGHBOURS = 5


def check_encodable(sentences: int) -> None:
    if sentences > MAX_SENTENCES:
        raise InputError(
            f"This encodes every sentence, and the thread has {sentences:,}; the limit is "
            f"{MAX_SENTENCES:,}. The default summary has no such limit."
        )


def baseline_order(method: Method, count: int) -> Indices:
    return (
        np.arange(count) if method == Method.LEAD else np.random.default_rng(0).permutation(count)
    )


def order(method: Method, vectors: Floats, picks: int) -> Indices:
    """Return every row, best first. Clustering gives each cluster's most central row first."""
    if method == Method.TEXTRANK or len(vectors) < 2:
        return best_first(textrank(_without_negative_cosines(unit(vectors)), np.ones(len(vectors))))
    cluster_of, centres = _clusters(method, vectors, min(picks, len(vectors)))
    distances = np.linalg.norm(vectors - centres[cluster_of], axis=1)
    place = np.zeros(len(vectors))
    for cluster in np.unique(cluster_of):
        (members,) = np.nonzero(cluster_of == cluster)
        place[members[np.argsort(distances[members])]] = np.arange(len(members))
    return np.lexsort((-np.bincount(cluster_of)[cluster_of], place))


def reduced(vectors: Floats, reduction: Reduction) -> Floats:
    """Project to the paper's two dimensions."""
    if reduction == Reduction.NONE:
        return vectors
    if reduction == Reduction.UMAP and len(vectors) > _UMAP_NEIGHBOURS:
        return _umap(vectors)
    centred = vectors - vectors.mean(axis=0)
    _, axes = np.linalg.eigh(centred.T @ centred)
    projected: Floats = centred @ axes[:, [-1, -2]]
    return projected


def _without_negative_cosines(vectors: Floats) -> Floats:
    """In a plane half of all cosines are negative; one more coordinate makes each (1 + cos)."""
    return np.c_[vectors, np.ones(len(vectors))] if vectors.shape[1] == 2 else vectors


def _clusters(method: Method, vectors: Floats, count: int) -> tuple[Indices, Floats]:
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.mixture import GaussianMixture

    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        if method == Method.KMEANS:
            means = KMeans(count, random_state=0).fit(vectors)
            return means.labels_, means.cluster_centers_
        # A thread has too few sentences to estimate a full covariance in hundreds of dimensions.
        shape = "full" if vectors.shape[1] == 2 else "diag"
        mixture = GaussianMixture(count, covariance_type=shape, random_state=0)
        return mixture.fit_predict(vectors.astype(float)), mixture.means_


def _umap(vectors: Floats) -> Floats:
    try:
        with warnings.catch_warnings(action="ignore", category=ImportWarning):
            from umap import UMAP
    except ImportError:
        raise SetupError("UMAP needs threadmirror's `maps` extra.") from None
    mapper = UMAP(n_neighbors=_UMAP_NEIGHBOURS, n_components=2, random_state=0, n_jobs=1)
    projected: Floats = mapper.fit_transform(vectors)
    return projected
