import pytest

from companion.ui import AUDIENCE, FACILITATOR
from tests.screens.pages import Pages


@pytest.fixture
def rooms(tmp_path):
    """Starts the companion, again and again in one folder."""
    started = []

    def start(**options):
        started.append(Pages(tmp_path, **options))
        return started[-1]

    yield start
    for room in started:
        room.controller.close()


@pytest.fixture
def room(english, rooms):
    return rooms()


@pytest.fixture(params=[AUDIENCE, FACILITATOR], ids=["keyboard", "remote"])
def either(room, request):
    """The test runs twice: from the keyboard, and from the remote."""
    room.viewer = request.param
    return room
