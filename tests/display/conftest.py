import pytest

from tests.display.kit import Desk


@pytest.fixture
def make_desk(tmp_path):
    """Makes desks that share one folder of saves, and closes them afterwards."""
    desks = []

    def make(**options):
        desks.append(Desk(tmp_path, **options))
        return desks[-1]

    yield make
    for desk in desks:
        desk.close()


@pytest.fixture
def desk(make_desk):
    return make_desk()
