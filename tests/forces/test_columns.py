"""A cell reads as people type it, and whatever is written reads back."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.engine.columns import Column
from app.engine.errors import Refusal
from app.engine.options import choices

ARMS = choices({"saw": "SAW", "gauss-rifle": "Gauss rifle", "magnification-2": "Magnification 2"})
DIE, COUNT = Column("a", "A", "die", 6, most=10), Column("a", "A", "whole", 1, least=1, most=30)
FLAG, DECIMAL, TEXT = Column("a", "A", "flag"), Column("a", "A", "decimal"), Column("a", "A", required=True)
ONE, RATED = Column("a", "A", "one", choices=ARMS), Column("a", "A", "rated", choices=ARMS, least=1, most=9)
SEVERAL = Column("a", "A", "several", ("saw",), choices=ARMS, repeats=True)


@pytest.mark.parametrize(
    ("column", "typed", "cell"),
    [
        *((DIE, each, 8) for each in ("D8", "d8", "8", 8, 8.0, "1d8")),
        (DIE, " ", 6),
        (COUNT, "3.0", 3),
        (DECIMAL, "2,25", 2.25),
        (FLAG, "X", True),
        (FLAG, False, False),
        (TEXT, "  The\xa0 Buffs ", "The Buffs"),
        (ONE, "GAUSS  Rifle", "gauss-rifle"),
        (SEVERAL, "saw; SAW, gauss_rifle", ("saw", "saw", "gauss-rifle")),
        (SEVERAL, "none", ()),
        (RATED, "SAW 4, Gauss rifle: 2", {"saw": 4, "gauss-rifle": 2}),
        (RATED, "Magnification 2", {"magnification-2": 1}),
        (RATED, {"magnification-2": 3}, {"magnification-2": 3}),
    ],
)
def test_a_cell_reads_as_it_was_typed_and_as_it_is_written(column, typed, cell):
    assert column.read(typed) == cell
    assert column.read(column.write(cell)) == cell


@pytest.mark.parametrize(
    ("column", "typed", "advice"),
    [
        (DIE, "D12", "Use D4, D6, D8 or D10"),
        (COUNT, "2.5", "whole number from 1 to 30"),
        (COUNT, "1,000", "whole number from 1 to 30"),
        (COUNT, [1], "single value"),
        (FLAG, "perhaps", "yes or no"),
        (TEXT, "", "cannot be left blank"),
        (TEXT, "a\0", "cannot be printed"),
        (ONE, "gaus rifle", "Did you mean 'Gauss rifle'"),
        (RATED, "SAW 4, saw 2", "given twice"),
    ],
)
def test_a_refusal_says_what_would_do(column, typed, advice):
    with pytest.raises(Refusal, match=advice):
        column.read(typed)


SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from(["saw", "saw 3", "d8"])


@settings(max_examples=100, deadline=None)
@given(
    st.sampled_from([DIE, COUNT, FLAG, DECIMAL, TEXT, ONE, SEVERAL, RATED]),
    SCALARS | st.lists(SCALARS, max_size=3) | st.dictionaries(st.text(), SCALARS, max_size=2),
)
def test_anything_is_refused_or_read_as_a_cell_that_reads_back(column, anything):
    try:
        cell = column.read(anything)
    except Refusal:
        return
    assert column.read(cell) == column.read(column.write(cell)) == cell
