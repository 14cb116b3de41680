import numpy as np
import pytest
from msgspec.structs import replace

from captionseg.document import Block, Document
from captionseg.errors import NotApplicableError
from captionseg.metrics import tally_topics, topic_scores
from captionseg.model import Model
from captionseg.text.analysis import Analysis
from captionseg.topics.base import Resources
from captionseg.topics.neural import scoring
from captionseg.topics.neural.correction import expected_nearby
from captionseg.topics.neural.methods import Neural, NeuralLive

both = pytest.mark.parametrize("method", [Neural, NeuralLive])


def f_score(method, documents, model=None):
    resources = Resources(model=model)
    found = [method.segment(Analysis(d.blocks), resources).boundaries for d in documents]
    return topic_scores(tally_topics(documents, found)).r1.f


@pytest.fixture(scope="module")
def house_style(programmes):
    """A team whose topics start at a catchphrase, wherever the subject may change."""
    documents = []
    for number, programme in enumerate(programmes):
        blocks = list(programme.blocks)
        boundaries = tuple(range(3 + number, len(blocks) - 2, 9))
        for boundary in boundaries:
            blocks[boundary] = replace(blocks[boundary], text="合言葉は、" + blocks[boundary].text)
        documents.append(Document(id=programme.id, blocks=tuple(blocks), boundaries=boundaries))
    return documents


@both
def test_it_learns_a_house_style_and_the_model_survives_saving(method, house_style):
    gold, unseen = house_style[:5], house_style[5:]
    model = Model.from_bytes(method().train(gold).to_bytes())
    assert f_score(method(), unseen) < 0.6
    assert f_score(method(), unseen, model) > 0.85
    assert model.trained_on == tuple(document.fingerprint() for document in gold)


@both
def test_a_little_ordinary_gold_does_no_harm(method, programmes):
    gold, unseen = programmes[:3], programmes[3:]
    assert f_score(method(), unseen, method().train(gold)) >= f_score(method(), unseen) - 0.03


def test_a_trained_stream_decides_as_its_batch_does(house_style):
    resources = Resources(model=NeuralLive().train(house_style[:5]))
    text, stream = Analysis(house_style[5].blocks), NeuralLive().stream(resources)
    decisions = [each for block in text.analysed for each in stream.feed([block])] + stream.finish()
    batch = NeuralLive().segment(text, resources)
    assert [each.measure for each in decisions[1:]] == pytest.approx(batch.measure[1:], abs=1e-4)


def test_marks_in_a_skipped_stretch_and_unmarked_documents_teach_nothing(programmes):
    skipped = replace(programmes[0], skipped=((10, 30),), boundaries=(9, 39))
    models = [
        Neural().train([skipped]),
        Neural().train([replace(skipped, boundaries=(9, 10, 20, 31, 39))]),
        Neural().train([skipped, programmes[1].with_boundaries(None)]),
    ]
    assert len({model.to_bytes() for model in models}) == 1


def test_the_spacing_counts_boundaries_from_two_gaps_away():
    chances = np.array([0.5, 0, 0.25, 0, 1, 0])
    back, ahead = expected_nearby(chances, (-3, 2)).T.tolist()
    assert back == [0, 0, 0.5, 0.5, 0.25, 0.25]
    assert ahead == [0.25, 0, 1, 0, 0, 0]


def test_a_trained_model_joins_its_stretches_without_a_seam(house_style, monkeypatch):
    resources = Resources(model=Neural().train(house_style[:5]))
    text = Analysis([block for document in house_style * 3 for block in document.blocks])
    whole = Neural().segment(text, resources)
    monkeypatch.setattr(scoring, "_STRETCH", 110)
    pieced = Neural().segment(text, resources)
    assert pieced.measure[1:] == pytest.approx(whole.measure[1:], abs=1e-4)


def test_progress_rises_to_the_end(programmes):
    shares = []
    Neural().train(programmes[:2], shares.append)
    assert shares == sorted(shares)
    assert 0 < shares[0] < shares[-1] == 1


@pytest.mark.parametrize(
    ("texts", "boundaries", "cause"),
    [
        ([], (), "nothing to learn"),
        (["雨です。"], (), "nothing to learn"),
        (["雨です。", "晴れです。"], None, "nothing to learn"),
        (["It is raining in the north.", "Now for the sport."], (1,), "Japanese only"),
    ],
)
def test_gold_with_nothing_to_teach_is_refused(texts, boundaries, cause):
    gold = Document(id="a", blocks=tuple(map(Block, texts)), boundaries=boundaries)
    with pytest.raises(NotApplicableError, match=cause):
        Neural().train([gold])
