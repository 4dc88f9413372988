from hypothesis import given
from hypothesis import strategies as st

from engine.runtime.batching import batches_by_length


@given(st.lists(st.integers(1, 300)), st.integers(1, 600))
def test_each_position_comes_once_in_order_of_length_and_within_the_budget(lengths, tokens):
    batches = list(batches_by_length(lengths, tokens))
    positions = [position for batch in batches for position in batch]
    assert sorted(positions) == list(range(len(lengths)))
    assert [lengths[position] for position in positions] == sorted(lengths)
    assert all(len(batch) == 1 or len(batch) * lengths[batch[-1]] <= tokens for batch in batches)


def test_batches_are_filled():
    assert list(batches_by_length([50, 10, 10, 10], tokens=60)) == [[1, 2, 3], [0]]
