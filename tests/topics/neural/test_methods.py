import re
import subprocess
import sys
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from captionseg.document import Block
from captionseg.errors import FileError, NotApplicableError
from captionseg.metrics import tally_topics, topic_scores
from captionseg.text.analysis import Analysis
from captionseg.topics.base import Resources
from captionseg.topics.neural import scoring
from captionseg.topics.neural.decoding import logit
from captionseg.topics.neural.lexicon import DATA
from captionseg.topics.neural.methods import Neural, NeuralLive

both = pytest.mark.parametrize("method", [Neural, NeuralLive])


@pytest.fixture(scope="module")
def bulletins(programmes):
    return [programme for programme in programmes if "news" in programme.id]


@pytest.fixture(scope="module")
def long_text(programmes):
    """Longer than either network can see."""
    return Analysis([block for programme in programmes * 2 for block in programme.blocks][:600])


def segment(method, blocks):
    return method.segment(Analysis(blocks), Resources())


@pytest.mark.parametrize(("method", "floor"), [(Neural, 0.9), (NeuralLive, 0.8)])
@pytest.mark.parametrize("removed", ["", "[、。「」]"], ids=["as written", "no punctuation"])
def test_it_finds_the_stories_of_a_bulletin(method, floor, removed, bulletins):
    texts = [[Block(re.sub(removed, "", b.plain)) for b in each.blocks] for each in bulletins]
    found = [segment(method(), blocks).boundaries for blocks in texts]
    assert topic_scores(tally_topics(bulletins, found)).r1.f >= floor


def test_a_story_alone_gets_no_boundary(bulletins):
    stories = [
        each.blocks[start:end] for each in bulletins for start, end in pairwise(each.boundaries)
    ]
    cut = [story for story in stories if segment(Neural(), story).boundaries]
    assert len(cut) <= 0.1 * len(stories)


@both
def test_a_boundary_is_where_the_measure_reaches_the_threshold(method, text):
    found = method().segment(text, Resources())
    over = [block for block, value in enumerate(found.measure) if (value or 0) >= found.threshold]
    assert found.boundaries == over
    assert found.confidence == [found.measure[block] for block in over]
    assert all(0 < confidence <= 1 for confidence in found.confidence)


def test_a_count_or_a_length_gives_coarser_or_finer_topics(text):
    coarse, fine, every = (Neural(count=n).segment(text, Resources()) for n in (2, 12, 999))
    assert [len(each.boundaries) for each in (coarse, fine, every)] == [2, 12, len(text) - 1]
    assert min(coarse.confidence) > 0.5 > min(fine.confidence)
    assert Neural(length=len(text) / 3).segment(text, Resources()).boundaries == coarse.boundaries


@both
def test_stretches_join_without_a_seam(method, long_text, monkeypatch):
    whole = method().segment(long_text, Resources())
    monkeypatch.setattr(scoring, "_STRETCH", 110)
    pieced = method().segment(long_text, Resources())
    assert pieced.boundaries == whole.boundaries
    assert pieced.measure[1:] == pytest.approx(whole.measure[1:], abs=1e-4)


def test_a_long_stream_decides_as_the_batch_does_and_its_memory_stops_growing(long_text):
    stream, decisions, remembered = NeuralLive().stream(Resources()), [], []
    for first in range(0, len(long_text), 7):
        decisions += stream.feed(long_text.analysed[first : first + 7])
        remembered.append(len(stream.state.recent))
    batch = NeuralLive().segment(long_text, Resources())
    measure = [decision.measure for decision in decisions + stream.finish()]
    assert measure[1:] == pytest.approx(batch.measure[1:], abs=1e-4)
    assert remembered[-1] == remembered[len(remembered) // 2] < 200


def test_a_pause_and_a_new_speaker_each_make_a_boundary_likelier(programmes):
    lecture = next(programme for programme in programmes if "lecture" in programme.id)
    gaps = lecture.boundaries

    def log_odds(pause=0, turns=False):
        blocks = []
        for index, block in enumerate(lecture.blocks):
            topic = sum(index >= gap for gap in gaps)
            start = 4.2 * index + pause * topic
            blocks.append(Block(block.text, start, start + 4, str(topic * turns)))
        measure = segment(Neural(), blocks).measure
        return logit(np.array([max(measure[gap - 1 : gap + 2]) for gap in gaps])).mean()

    assert min(log_odds(pause=5), log_odds(turns=True)) > log_odds() + 0.5


@both
def test_odd_times_and_huge_or_empty_blocks_give_finite_measures(method):
    blocks = [
        Block("", 9, 1),
        Block("雨が" * 9000, 0, 1e30),
        Block("♪", None, 3),
        Block("𠮷", 1e30),
    ]
    assert np.isfinite(segment(method(), blocks * 2).measure[1:]).all()


@both
def test_english_is_declined(method):
    with pytest.raises(NotApplicableError, match="reads Japanese only"):
        segment(method(), [Block("The rain has flooded the river."), Block("Now for the sport.")])


@pytest.mark.parametrize(
    "spoil",
    [
        lambda model: replace(model, arrays={}),
        lambda model: replace(model, info=model.info | {"inputs": 0}),
        lambda model: replace(model, arrays=model.arrays | {"words": model.arrays["words"][:9]}),
        lambda model: replace(
            model, arrays={"words": np.zeros((1, 10**9), np.float16)}, info={"inputs": 1}
        ),
        lambda model: NeuralLive.shipped(),
    ],
)
def test_a_model_that_does_not_fit_is_refused(spoil, text):
    with pytest.raises(FileError, match="Train it again"):
        Neural().segment(text, Resources(model=spoil(Neural.shipped())))


def test_the_shipped_files_are_small_and_say_what_trained_them():
    assert sum(path.stat().st_size for path in DATA.glob("topics-*")) < 11e6
    assert len(Neural.shipped().trained_on) == len(NeuralLive.shipped().trained_on) > 4000


def test_segmenting_needs_numpy_alone():
    code = """
import sys
from captionseg.document import Block
from captionseg.text.analysis import Analysis
from captionseg.topics.base import Resources
from captionseg.topics.registry import SEGMENTERS
SEGMENTERS.create().segment(Analysis([Block("雨です。")] * 2), Resources())
print(*{"torch", "spacy", "scipy", "sklearn"} & set(sys.modules))
"""
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert run.stdout.strip() == ""


def test_the_evidence_pairs_related_nouns_across_the_gap():
    text = Analysis([Block("台風と銀行の話です。"), Block("台風で暴風が吹き、猫が鳴いた。")])
    pairs = Neural().explain(text, Resources(), 1).pairs
    assert [pair[:2] for pair in pairs] == [("台風", "台風"), ("台風", "暴風")]


@both
@pytest.mark.parametrize("opening", [["皆さんこんにちは。"], ["♪～", "おはようございます。"]])
def test_a_greeting_is_no_topic(method, opening, text):
    found = segment(method(threshold=0.01), [*map(Block, opening), *text.blocks])
    assert min(found.boundaries) > len(opening)


def test_a_farewell_is_no_topic(text):
    found = segment(Neural(threshold=0.001), [*text.blocks, Block("それでは、また。")])
    assert max(found.boundaries) < len(text)
