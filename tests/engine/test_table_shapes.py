import math

import msgspec
import pytest

from app.engine.errors import Refusal
from app.engine.table import shapes
from app.engine.table.terrain import Feature, Tabletop, validate


@pytest.mark.parametrize(("degrees", "end"), [(0, (1, 3)), (90, (3, 1)), (180, (1, -1)), (270, (-1, 1))])
def test_bearings_run_clockwise_from_north(degrees, end):
    assert shapes.bearing((1, 1), end) == degrees
    assert shapes.rounded(shapes.moved((1, 1), degrees, 2)) == end


def test_length_and_mean():
    assert shapes.length(((0, 0), (3, 4), (3, 6))) == 7
    assert shapes.mean(iter([(0, 0), (3, 4), (3, 5)])) == (2, 3)


@pytest.mark.parametrize(("degrees", "inside"), [(335, True), (5, True), (334, False), (6, False), (170, False)])
def test_an_arc_takes_in_its_sides_and_wraps_past_north(degrees, inside):
    assert shapes.in_arc((0, 0), 350, 30, shapes.moved((0, 0), degrees, 10)) is inside


def test_the_enclosing_circle_is_the_smallest():
    assert shapes.fits_circle([(0, 0), (0.5, 0), (1, 0), (6, 0)], 6)
    assert shapes.fits_circle([], 6)
    # No two are over 6 apart, but the circle round them is 6.9 across.
    assert not shapes.fits_circle([(0, 0), (6, 0), (3, 5.19)], 6)


def test_two_pairs_are_not_one_chain():
    assert shapes.chained([(0, 0), (4, 0), (2, 0), (6, 0)], 2)
    assert not shapes.chained([(0, 0), (2, 0), (5, 0), (7, 0)], 2)


def test_a_blast_catches_the_rim_of_a_base():
    assert shapes.in_blast((0, 0), 3, (3.5, 0), 0.5)
    assert not shapes.in_blast((0, 0), 3, (3.5, 0))


def test_places_are_short_and_read_back():
    assert shapes.place((12.504, 30)) == "12.5,30"
    assert shapes.place((-0.001, 100)) == "0,100"
    assert shapes.point_of("12.5,30") == (12.5, 30)


@pytest.mark.parametrize("text", ["", "1", "1,2,3", "a,b", "nan,1", "1,inf", "1e999,0"])
def test_a_malformed_place_is_no_point(text):
    assert shapes.point_of(text) is None


@pytest.mark.parametrize(
    ("points", "width", "fault"),
    [
        (((0, 0), (4, 4), (4, 0), (0, 4)), 0, "crosses itself"),
        (((0, 0), (4, 4), (4, 0), (0, 4)), 1, "crosses itself"),
        (((0, 0), (4, 4)), 0, "three different corners"),
        (((1, 1), (1, 1)), 1, "two different points"),
    ],
)
def test_bad_shapes_are_refused(points, width, fault):
    with pytest.raises(Refusal, match=fault):
        validate(Tabletop(width=9, depth=9, features=(Feature(kind="wood", points=points, width=width),)))


@pytest.mark.parametrize("bad", [math.nan, math.inf, 1e9])
def test_stored_coordinates_are_bounded(bad):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert({"kind": "wall", "points": [[0, 0], [bad, 1]], "width": 1}, Feature)
