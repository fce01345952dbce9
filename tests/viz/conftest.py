import os
from itertools import count

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.explorer import chromium, launch
from tests.support import atlas_of
from tests.viz.support import PAPERS, Explorer

expect.set_options(timeout=15_000)
visits = count()


@pytest.fixture(scope="session")
def atlas(tmp_path_factory):
    """The atlas of PAPERS, with its page. Tests must not change it."""
    return atlas_of(tmp_path_factory.mktemp("viz") / "atlas", PAPERS, refresh=True)


@pytest.fixture(scope="package")
def tab():
    """One for all tests, since a new one takes longer than most of them."""
    if not chromium():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium on PATH, and CHROMIUM names none")
    with sync_playwright() as playwright, launch(playwright) as browser:
        yield browser.new_page(offline=True, permissions=["clipboard-read", "clipboard-write"], reduced_motion="reduce")


@pytest.fixture
def explore(tab, atlas):
    """Opens a page from disk, offline. Any request beyond the file and any error or warning fails the test."""
    faults, own = [], ["data:", "blob:"]
    listeners = {
        "request": lambda request: request.url.startswith(tuple(own)) or faults.append(request.url),
        "console": lambda message: faults.append(message.text),
        "pageerror": lambda error: faults.append(error.stack or error.message),
        "dialog": lambda dialog: (faults.append(dialog.message), dialog.dismiss()),
    }

    def opened(view="", path=atlas.folder / "index.html", size=(1280, 800), framed=False, color_scheme="light"):
        own.append(path.as_uri())
        tab.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
        tab.emulate_media(color_scheme=color_scheme)
        tab.goto(f"{path.as_uri()}?{next(visits)}#{view}")  # with another `#` alone, the page would stay as it is
        return Explorer(tab, tab.locator("iframe").element_handle().content_frame() if framed else tab.main_frame)

    for event, listener in listeners.items():
        tab.on(event, listener)
    yield opened
    tab.evaluate("localStorage.clear()")
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert faults == []
