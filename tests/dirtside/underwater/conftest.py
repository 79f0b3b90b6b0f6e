from functools import partial

import pytest

from tests.support.underwater import flooded


@pytest.fixture
def dive(sqlite, library):
    return partial(flooded, sqlite, library)
