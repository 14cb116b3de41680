from bisect import bisect

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from captionseg.topics.neural.echoes import ECHO_DIGITS, echoes_of


def digits(keys, blocks, context):
    keys, blocks = np.array(keys, np.uint32), np.array(blocks, np.int64)
    echoes = echoes_of(keys, blocks, keys % 2 == 1, context)
    return np.transpose(np.unravel_index(echoes, ECHO_DIGITS)).tolist()


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.lists(st.tuples(st.integers(0, 90), st.sampled_from([0, 1, 2**32 - 1])), max_size=80),
    st.sampled_from([(64, 64), (40, 0), (3, 5)]),
)
def test_an_echo_is_what_a_search_of_the_context_finds(words, context):
    blocks, keys = [block for block, _ in words], [key for _, key in words]
    expected = []
    for block, key in words:
        offsets = {other - block for other, same in words if same == key}
        back = [-offset for offset in offsets if -context[0] <= offset < 0]
        ahead = [offset for offset in offsets if 0 < offset <= context[1]]
        nearest = [bisect((2, 3, 5, 9, 17, 33, 65), min(s, default=99)) for s in (back, ahead)]
        expected.append([key % 2, *nearest, bisect((1, 2, 3, 5, 8, 12, 20), len(back + ahead))])
    assert digits(keys, blocks, context) == expected


def test_live_echoes_do_not_change_when_a_word_is_said_again_later():
    assert digits([5, 5, 5], [0, 2, 3], (40, 0))[:2] == digits([5, 5], [0, 2], (40, 0))
