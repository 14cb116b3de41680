"""Makes up the documents for one network, trains it and saves it."""

import gc
from functools import partial
from pathlib import Path
from random import Random

import torch
from threadpoolctl import threadpool_limits

from captionseg import formats
from captionseg.model import Model
from captionseg.topics.neural.layout import LIVE, OFFLINE, Layout
from captionseg.topics.neural.migration import INPUTS_VERSION
from captionseg.topics.neural.scoring import shipped_path
from training.topics.calibration import calibrated
from training.topics.examples import Example, example_of
from training.topics.fit import Recipe, fit
from training.topics.programmes import make_document
from training.topics.sources import Sources, load_sources

WIKI_TEST_DOCUMENTS = 50
"""The first documents of wiki-dev are kept for the benchmark."""
CREDIT = (
    "Trained on Japanese Wikinews (its contributors, CC BY 2.5) and on Japanese Wikipedia (its "
    "contributors) as found in NICT's Bilingual Corpus of Wikipedia's Kyoto Articles (CC BY-SA "
    "3.0). These weights are shared under CC BY-SA 3.0."
)
# The live network sees less, so it learns more slowly and less by heart.
RECIPES = {
    OFFLINE: Recipe(),
    LIVE: Recipe(epochs=4, number_dropout=0, wording_dropout=0.25, hidden_dropout=0.1),
}


def make_examples(sources: Sources, layout: Layout, blocks: int) -> list[Example]:
    examples, random = [], Random(0)
    while blocks > 0:
        examples.append(example_of(make_document(sources, random), layout))
        blocks -= len(examples[-1])
    return examples


def rebuild(layout: Layout, data: Path, blocks: int) -> None:
    torch.set_num_threads(1)
    threadpool_limits(1)
    sources = load_sources(data)
    gc.freeze()  # Else every collection walks the sources' millions of words.
    examples = make_examples(sources, layout, blocks)
    weights = fit(examples, layout, RECIPES[layout], partial(print, flush=True))
    info = {"inputs": INPUTS_VERSION, "credit": CREDIT}
    model = Model("topics", layout.name, weights, info, sources.fingerprints)
    development = formats.read_path(data / "topics" / "news-dev.jsonl")
    development += formats.read_path(data / "topics" / "wiki-dev.jsonl")[WIKI_TEST_DOCUMENTS:]
    calibrated(model, development).save(shipped_path(layout))
