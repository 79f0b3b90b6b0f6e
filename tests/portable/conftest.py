from functools import partial

import pytest

pytest.register_assert_rewrite("tests.support.portable")

from tests.support.portable import Battle  # noqa: E402


@pytest.fixture
def battle(sqlite, library):
    return partial(Battle, sqlite, library)
