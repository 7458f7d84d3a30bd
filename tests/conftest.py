import os
import sys

import pytest
from hypothesis import HealthCheck, settings

from companion._i18n import DEFAULT_LANGUAGE, set_language
from companion.screens.play import _interludes
from tests.isolation import NO_PYGAME, unplug
from tests.phones.kit import Party
from tests.screens.ports import Ports
from tests.session.kit import Workshop

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _isolated(tmp_path_factory, monkeypatch):
    """Every test starts in the default language, and never sees the user's own saves or sticks."""
    unplug(monkeypatch)
    set_language(DEFAULT_LANGUAGE)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))


@pytest.fixture(autouse=True)
def _moments_are_over(request, monkeypatch):
    """A test finds the next question at once, as if someone had watched each moment that goes by itself.

    One that uses the fixture `moments` is shown them.
    """
    every = _interludes.moments_for

    def shown(flow):
        return [moment for moment in every(flow) if moment.waits or "moments" in request.fixturenames]

    monkeypatch.setattr(_interludes, "moments_for", shown)


@pytest.fixture
def moments():
    """See `_moments_are_over`."""


@pytest.fixture
def english():
    set_language("en")


@pytest.fixture
def cli(capsys):
    """Run a command line in this process; gives (exit status, stdout, stderr)."""
    from companion.cli import main

    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        return stopped.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def parties(tmp_path):
    """Starts the companion with its server for phones, again and again in one folder."""
    started = []

    def start(**options):
        started.append(Party(tmp_path, **options))
        return started[-1]

    yield start
    for party in started:
        party.close()


@pytest.fixture
def party(parties):
    return parties()


@pytest.fixture
def room(tmp_path, english):
    """One table with no screen. In `workshop/` it is a `Room` of several."""
    workshop = Workshop(tmp_path)
    yield workshop
    workshop.controller.close()


@pytest.fixture
def ports(tmp_path_factory, monkeypatch):
    return Ports(tmp_path_factory.mktemp("ports"), monkeypatch)


@pytest.fixture(autouse=True)
def _flows_need_no_pygame(request, monkeypatch):
    if request.path.parent.name in NO_PYGAME:
        monkeypatch.setitem(sys.modules, "pygame", None)
