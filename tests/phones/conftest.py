import shutil

import pytest

from tests.phones.browser import Handset
from tests.phones.kit import HOST


@pytest.fixture(scope="module")
def chromium():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        pytest.skip("needs chromium on the PATH")
    from playwright.sync_api import sync_playwright

    # No other name resolves, so neither the page nor the browser itself can reach anything else.
    rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP elsewhere.test 127.0.0.1, MAP * ~NOTFOUND"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=[rules, "--no-proxy-server"])
        yield browser
        browser.close()


@pytest.fixture
def handsets(chromium):
    """Each is a browser of its own. None may meet a script error, or ask anyone but us for anything."""
    made = []

    def make(party, *arguments, **options):
        made.append(Handset(chromium, party, *arguments, **options))
        return made[-1]

    yield make
    for handset in made:
        handset.context.close()
    assert [fault for handset in made for fault in handset.faults] == []
