"""The scripts that rebuild the shipped topic networks, on a few documents."""

from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import pytest

import evaluation.demo
from captionseg import formats
from captionseg.document import Block, Document
from captionseg.metrics import tally_topics, topic_scores
from captionseg.model import Model
from captionseg.text.analysis import Analysis
from captionseg.topics.base import Resources
from captionseg.topics.neural.layout import OFFLINE
from captionseg.topics.neural.methods import Neural
from captionseg.topics.neural.migration import INPUTS_VERSION
from training.topics.calibration import calibrated
from training.topics.examples import NEIGHBOURS, example_of
from training.topics.fit import Recipe, fit
from training.topics.programmes import make_document
from training.topics.sources import Topic, load_sources
from training.topics.voice import Voice

CORPUS = Path(evaluation.demo.__file__).parent / "corpus.jsonl"


def test_made_up_documents_have_boundaries_inside_them(tmp_path):
    for name in ("background/wikinews.jsonl", "topics/wiki-train.jsonl"):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_bytes(CORPUS.read_bytes())
    sources, random = load_sources(tmp_path), Random(0)
    documents = [make_document(sources, random) for _ in range(80)]
    for document in documents:
        inside = set(document.boundaries) & set(range(1, len(document.blocks)))
        assert list(document.boundaries) == sorted(inside)
    assert 0 < sum(not document.boundaries for document in documents) < 40


def test_a_further_point_is_told_inside_its_topic():
    first, point, second = (Topic([[(word, "。")]], [word]) for word in ("雨", "風", "株"))
    told = Voice().tell([first, replace(point, continues=True), second], Random(0))
    assert told == [first.sentences + point.sentences, second.sentences]


def test_an_example_knows_its_boundaries_and_which_neighbours_share_a_topic():
    document = Document(id="", blocks=(Block("雨です。"),) * 12, boundaries=(5,))
    targets = example_of(document, OFFLINE).targets
    assert [np.flatnonzero(column).tolist() for column in targets.T[:3]] == [[6], [5], [4]]
    elsewhere = dict(zip(NEIGHBOURS, targets.T[3:], strict=True))
    assert np.flatnonzero(elsewhere[2]).tolist() == [3, 4]
    assert np.flatnonzero(elsewhere[-4]).tolist() == [5, 6, 7, 8]


def test_numpy_repeats_what_torch_learnt():
    documents = formats.read_path(CORPUS)[:3]
    texts = [Analysis(document.blocks) for document in documents]
    examples = [example_of(document, OFFLINE) for document in documents]
    weights = fit(examples, OFFLINE, Recipe(hidden=16, epochs=40, rate=0.01), lambda line: None)
    model = Model("topics", "neural", weights, {"inputs": INPUTS_VERSION, "calibration": (1, 0)})
    found = [Neural().segment(text, Resources(model=model)).boundaries for text in texts]
    assert topic_scores(tally_topics(documents, found)).r0.f == pytest.approx(1, abs=0.1)


def test_calibration_lowers_confidence_where_boundaries_turn_out_wrong():
    documents = formats.read_path(CORPUS)
    half_marked = [document.with_boundaries(document.boundaries[::2]) for document in documents]
    model = calibrated(Neural.shipped(), half_marked)
    found = Neural(count=6).segment(Analysis(documents[1].blocks), Resources(model=model))
    assert 0.3 < sum(found.confidence) / 6 < 0.7
