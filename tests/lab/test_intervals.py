import pytest

from app.lab import intervals


# Newcombe's worked examples for one proportion (Statistics in Medicine 17, 857), by the score method.
@pytest.mark.parametrize(
    ("count", "total", "ends"),
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611)), (1, 29, (0.0061, 0.1718))],
)
def test_a_share_has_wilsons_interval(count, total, ends):
    assert intervals.share(count, total).ends == pytest.approx(ends, abs=5e-5)
    assert intervals.share(total - count, total).ends == pytest.approx((1 - ends[1], 1 - ends[0]), abs=5e-5)


# His for paired proportions (Statistics in Medicine 17, 2635), by method 10: both, first alone, second alone, neither.
@pytest.mark.parametrize(
    ("cells", "ends"),
    [
        ((36, 12, 2, 0), (0.0569, 0.3404)),
        ((20, 12, 2, 16), (0.0562, 0.3292)),
        ((18, 12, 2, 18), (0.0562, 0.3290)),
        ((36, 14, 0, 0), (0.1528, 0.4167)),
        ((35, 14, 0, 1), (0.1461, 0.4175)),
        ((2, 97, 1, 0), (0.8721, 0.9854)),
        ((54, 0, 0, 0), (-0.0664, 0.0664)),
    ],
)
def test_a_change_in_share_has_newcombes_interval(cells, ends):
    kinds = [(True, True), (True, False), (False, True), (False, False)]
    first, second = zip(*(kind for kind, count in zip(kinds, cells, strict=True) for _ in range(count)), strict=True)
    assert intervals.change_in_share(first, second).ends == pytest.approx(ends, abs=1e-4)
    assert intervals.change_in_share(second, first).ends == pytest.approx((-ends[1], -ends[0]), abs=1e-4)


@pytest.mark.parametrize(
    ("freedom", "tabled"), [(1, 12.706), (2, 4.303), (3, 3.182), (5, 2.571), (10, 2.228), (30, 2.042), (120, 1.980)]
)
def test_students_t_is_the_tables(freedom, tabled):
    assert intervals.student(freedom) == pytest.approx(tabled, abs=0.004 if freedom == 3 else 0.001)


def test_a_change_in_mean_is_students_own_example():
    first = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4]
    second = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0]
    assert intervals.change_in_mean(first, second).ends == pytest.approx((0.7001, 2.4599), abs=1e-4)


def test_one_battle_has_no_interval_and_shows_no_change():
    assert intervals.mean([3]) == intervals.Estimate(3, None, None)
    assert not intervals.mean([3]).excludes(0)
