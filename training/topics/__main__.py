"""Rebuild the lexicon and the two networks behind `neural` and `neural-live`.

python -m training.topics DATA
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from captionseg.topics.neural.layout import LIVE, OFFLINE
from captionseg.topics.neural.lexicon import LEXICON_PATH
from training.topics.lexicon import build_lexicon
from training.topics.rebuild import rebuild


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds background/ and topics/")
    parser.add_argument("--blocks", type=int, default=8_000_000, help="how many to make up")
    arguments = parser.parse_args()

    build_lexicon().save(LEXICON_PATH)
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        job = partial(rebuild, data=arguments.data, blocks=arguments.blocks)
        list(pool.map(job, (OFFLINE, LIVE)))


if __name__ == "__main__":
    main()
