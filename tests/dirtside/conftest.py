from functools import partial

import pytest

from tests.support.dirtside import Stage


@pytest.fixture
def stage(sqlite, library):
    return partial(Stage, sqlite, library)
