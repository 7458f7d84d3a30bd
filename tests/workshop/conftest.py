import pytest

from tests.session.kit import Workshop
from tests.workshop.kit import Room


@pytest.fixture
def rooms(tmp_path, english):
    """Starts the companion, again and again in one folder."""
    started = []

    def start(**options):
        started.append(Room(Workshop(tmp_path, **options)))
        return started[-1]

    yield start
    for room in started:
        room.controller.close()


@pytest.fixture
def room(rooms):
    return rooms()
