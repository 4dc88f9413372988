"""What people would use instead. Each returns a thread's sentences, best first."""

import random
import re
from collections.abc import Callable
from functools import cache, partial

from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.nlp.stemmers import Stemmer
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.summarizers.text_rank import TextRankSummarizer
from sumy.utils import get_stop_words

from engine.runtime.checkpoint import MINILM
from engine.threads.thread import Message

Peer = Callable[[list[Message], str], list[Message]]


class _Words:
    """Stands in for sumy's tokenizer, which needs NLTK's data files. It is also faster."""

    def __init__(self, language: str) -> None:
        self._language = language

    def to_words(self, sentence: str) -> list[str]:
        if self._language == "chinese":
            import jieba

            return [word for word in jieba.cut(sentence) if word.isalpha()]
        return re.findall(r"[^\W\d_]+(?:['-][^\W\d_]+)*", sentence)


def _sumy(kind: type, sentences: list[Message], language: str) -> list[Message]:
    summarizer = kind(Stemmer(language))
    summarizer.stop_words = get_stop_words(language)
    paragraph = Paragraph([Sentence(each.text, _Words(language)) for each in sentences])
    ranked = []
    # sumy returns its picks in reading order, but shows the ranking to a callable count.
    summarizer(ObjectDocumentModel([paragraph]), lambda infos: ranked.extend(infos) or [])
    return [sentences[info.order] for info in ranked]


@cache
def _transformer():  # noqa: ANN202
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(MINILM.name, device="cpu")


def papers_pipeline(sentences: list[Message], _language: str) -> list[Message]:
    """sentence-transformers and networkx's PageRank over cosines, on our default encoder."""
    import networkx

    vectors = _transformer().encode([each.text for each in sentences], normalize_embeddings=True)
    cosines = (vectors @ vectors.T).clip(min=0)  # PageRank need not converge with negative edges
    cosines[range(len(sentences)), range(len(sentences))] = 0
    ranks = networkx.pagerank(networkx.from_numpy_array(cosines))
    return [sentences[position] for position in sorted(ranks, key=ranks.get, reverse=True)]


PEERS: dict[str, Peer] = {
    "sumy LexRank": partial(_sumy, LexRankSummarizer),
    "sumy TextRank": partial(_sumy, TextRankSummarizer),
    "The paper's pipeline": papers_pipeline,
    "Lead": lambda sentences, _: sentences,
    "Random": lambda sentences, _: random.Random(0).sample(sentences, len(sentences)),
}
