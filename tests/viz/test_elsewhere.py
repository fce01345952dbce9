"""The page in Firefox, and in a notebook that is really executed."""

import shutil

import nbformat
import pytest
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette
from nbclient import NotebookClient
from playwright.sync_api import expect


def test_an_executed_notebook_shows_an_atlas_that_works(explore, atlas, tmp_path):
    cell = nbformat.v4.new_code_cell(f"from paperatlas import Atlas\nAtlas({str(atlas.folder)!r})")
    notebook = NotebookClient(nbformat.v4.new_notebook(cells=[cell]), startup_timeout=300).execute()
    (output,) = notebook.cells[0].outputs
    (tmp_path / "notebook.html").write_text(f'<meta charset="utf-8">{output.data["text/html"]}', encoding="utf-8")
    reader = explore(path=tmp_path / "notebook.html", framed=True)
    reader.search("toyhome")
    reader.press("Results", "tab")
    reader.press("81.5%")
    expect(reader.dialog).to_contain_text("FooCut reaches 81.5% accuracy")
    reader.press("Close")
    reader.press("Back")
    expect(reader.dialog).to_be_visible()


@pytest.fixture
def firefox(tmp_path):
    """Playwright drives only its own build of Firefox, so this uses Mozilla's driver."""
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("no Firefox on PATH")
    driver = Marionette(bin=program, headless=True, gecko_log=str(tmp_path / "gecko.log"), workspace=str(tmp_path))
    try:
        driver.start_session()
        driver.timeout.implicit = 30
        driver.set_window_rect(width=1280, height=900)
        yield driver
    finally:
        driver.cleanup()


@pytest.mark.filterwarnings("ignore")  # the driver's own
def test_firefox_draws_searches_and_shows_a_figures_cell(firefox, example):
    def find(selector):
        return firefox.find_element("css selector", f'body[aria-busy="false"] {selector}')

    row = next(row for row in example.results("GSM8K") if row["table"])
    firefox.navigate((example.folder / "index.html").as_uri())
    assert find("#panel h2").text == "Paper atlas"
    assert find("canvas").rect["width"] > 800
    find("#search").send_keys("gsm8k", Keys.ENTER)
    find('[data-key="tab-Results"]').click()
    find('[aria-label="Full width"]').click()
    assert find(".plot .dot").is_displayed()
    firefox.find_element("xpath", f'//*[@id="sheet"]//td/button[contains(., "{row["text"]}")]').click()
    assert row["text"] in find("#dialog .lit").text
    firefox.execute_script("history.back()")
    assert not find("#dialog:not([open])").is_displayed()
