import os
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.explorer import chromium, launch
from tests.support import atlas_of
from tests.viz.support import PAPERS, Explorer

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def atlas(tmp_path_factory):
    """The atlas of PAPERS, with its page. Tests must not change it."""
    return atlas_of(tmp_path_factory.mktemp("viz") / "atlas", PAPERS, refresh=True)


@pytest.fixture(scope="package")
def browser():
    if not chromium():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium on PATH, and CHROMIUM names none")
    with sync_playwright() as playwright, launch(playwright) as launched:
        yield launched


@pytest.fixture
def explore(browser, atlas):
    """Opens a page from disk, offline. Any request beyond the file and any error or warning fails the test."""
    faults = []
    with ExitStack() as contexts:

        def opened(view="", path=atlas.folder / "index.html", size=(1280, 800), framed=False, **options):
            viewport = dict(zip(("width", "height"), size, strict=True))
            options |= {"permissions": ["clipboard-read", "clipboard-write"], "reduced_motion": "reduce"}
            page = contexts.enter_context(browser.new_context(viewport=viewport, offline=True, **options)).new_page()
            own = (path.as_uri(), "data:", "blob:")
            page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
            page.on("console", lambda message: faults.append(message.text))
            page.on("pageerror", lambda error: faults.append(error.stack or error.message))
            page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
            page.goto(f"{path.as_uri()}#{view}")
            return Explorer(
                page, page.locator("iframe").element_handle().content_frame() if framed else page.main_frame
            )

        yield opened
    assert faults == []
