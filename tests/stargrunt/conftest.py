from functools import partial

import pytest

from tests.support.staging import Stage
from tests.support.stargrunt import skirmish


@pytest.fixture
def battle(sqlite, library):
    return partial(skirmish, sqlite, library)


@pytest.fixture
def stage(sqlite, library):
    return partial(Stage, sqlite, library)
