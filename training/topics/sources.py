"""The texts that may train a shipped model, as topics of sentences of phrases of words."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from captionseg import formats
from captionseg.document import Document
from captionseg.text.sentences import split_sentences
from captionseg.text.tokens import tokenize
from captionseg.topics.neural.lexicon import keys_of, shipped_lexicon

Phrase = tuple[str, ...]
Sentence = list[Phrase]

_ATTACHED = {"助詞", "助動詞", "接尾辞", "補助記号", "空白"}
_NEIGHBOURS = 40


@dataclass(frozen=True)
class Topic:
    sentences: list[Sentence]
    nouns: list[str]
    """Its uncommon nouns, in order and with repeats."""
    continues: bool = False
    """Whether it is only a further point of the topic before it."""


@dataclass(frozen=True)
class Sources:
    stories: list[Topic]
    articles: list[list[Topic]]
    similar_stories: np.ndarray
    """For each story, the most similar others. Likewise for articles."""
    similar_articles: np.ndarray
    fingerprints: tuple[str, ...]


def load_sources(data: Path) -> Sources:
    news = formats.read_path(data / "background" / "wikinews.jsonl")
    wiki = formats.read_path(data / "topics" / "wiki-train.jsonl")
    stories = [_topic(text) for document in news for text in _sections(document) if text]
    articles = [[_topic(text) for text in _sections(document)] for document in wiki]
    return Sources(
        stories,
        articles,
        _neighbours(story.nouns for story in stories),
        _neighbours([noun for topic in topics for noun in topic.nouns] for topics in articles),
        tuple(document.fingerprint() for document in news + wiki),
    )


def _sections(document: Document) -> list[str]:
    edges = pairwise((0, *(document.boundaries or ()), len(document.blocks)))
    return ["".join(block.plain for block in document.blocks[start:end]) for start, end in edges]


def _topic(text: str) -> Topic:
    sentences, nouns = [], []
    for sentence in split_sentences(text):
        phrases: list[list[str]] = []
        previous: tuple[str, ...] = ("",)
        for token in tokenize(sentence):
            if not phrases or _starts_phrase(previous, token.pos):
                phrases.append([])
            phrases[-1].append(token.surface)
            if token.pos[0] == "名詞" and token.pos[1] != "数詞" and len(token.surface) > 1:
                nouns.append(token.surface)
            previous = token.pos
        sentences.append([tuple(phrase) for phrase in phrases])
    ranks = shipped_lexicon().find(keys_of(nouns))[1]
    uncommon = [noun for noun, rank in zip(nouns, ranks, strict=True) if rank > 800]
    return Topic(sentences, uncommon or ["これ"])


def _starts_phrase(previous: tuple[str, ...], pos: tuple[str, ...]) -> bool:
    if previous[0] == "接頭辞" or "括弧開" in previous:
        return False
    if pos[1] == "括弧開":
        return True
    compound = pos[0] == "名詞" and previous[0] in ("名詞", "接尾辞")
    auxiliary = pos[1] == "非自立可能" and (
        previous[0] in ("名詞", "助動詞") or "接続助詞" in previous
    )
    return previous[1:2] == ("読点",) or not (pos[0] in _ATTACHED or compound or auxiliary)


def _neighbours(texts: Iterable[list[str]]) -> np.ndarray:
    lexicon = shipped_lexicon()
    means = np.array([lexicon.vectors[lexicon.find(keys_of(nouns))[0]].mean(0) for nouns in texts])
    means /= np.linalg.norm(means, axis=1, keepdims=True) + 1e-6
    similarity = means @ means.T
    np.fill_diagonal(similarity, -1)
    return np.argsort(-similarity, axis=1)[:, :_NEIGHBOURS]
