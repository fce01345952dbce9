"""How quickly the explorer opens and answers in headless Chromium, beside a stock pyvis page of the same graph.

python -m benchmarks.explorer ATLAS...
"""

import os
import re
import shutil
import statistics
import tempfile
import time
from pathlib import Path

import click
from playwright.sync_api import Browser, Error, Page, Playwright, sync_playwright

from paperatlas import Atlas
from paperatlas.graph.reading.entities import commonest
from paperatlas.graph.storage.folder import reading
from paperatlas.records import ENTITY_TYPES

_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
#: Notes the time from each key or click to the frame that shows its answer.
_STOPWATCH = """
window.answers = [];
const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
window.settled = async () => {
    do await painted();
    while (document.body.getAttribute("aria-busy") !== "false");
    return performance.now();
};
for (const type of ["keydown", "pointerup"]) {
    addEventListener(type, ({ timeStamp }) => answers.push(settled().then((now) => now - timeStamp)), true);
}
"""
_LABELS = """async () => {
    const { labels } = await import("explorer/stage.js");
    const ofNodes = labels.placed.filter((label) => label.target?.node >= 0);
    return ofNodes.map(({ left, top }) => ({ x: left + 8, y: top + 6 }));
}"""


def chromium() -> str | None:
    """The browser that the variable CHROMIUM names, or one on PATH."""
    names = (os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome", "chrome")
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright: Playwright) -> Browser:
    return playwright.chromium.launch(executable_path=chromium(), args=_FLAGS)


def _opened(browser: Browser, path: Path) -> Page:
    page = browser.new_page(viewport={"width": 1440, "height": 900}, offline=True)
    page.add_init_script(_STOPWATCH)
    page.goto(path.as_uri(), wait_until="commit")
    return page


def _times(page: Page) -> list[float]:
    return list(page.evaluate("Promise.all(answers.splice(0))"))


def _summary(times: list[float]) -> str:
    times = sorted(times)
    median, high = statistics.median(times), times[len(times) * 9 // 10]
    return f"median {median:.0f} ms, nine in ten within {high:.0f} ms, longest {times[-1]:.0f} ms"


def _ours(browser: Browser, path: Path, names: list[str]) -> None:
    openings = []
    for run in range(3):
        page = _opened(browser, path)
        page.wait_for_selector("#panel h2", timeout=120_000)
        openings.append(page.evaluate("settled()") / 1000)
        if run < 2:
            page.close()
    click.echo(f"  usable after       {statistics.median(openings):.2f} s (median of 3)")
    page.wait_for_timeout(1000)
    clicks, keys, foci = [], [], []
    for label in page.evaluate(_LABELS)[::4]:
        page.locator("#network").click(position=label)
        clicks += _times(page)
        page.keyboard.press("Escape")
        _times(page)
    for name in names:
        page.focus("#search")
        for letter in name[:10]:
            page.keyboard.type(letter)
            keys += _times(page)
        page.keyboard.press("Enter")
        foci += _times(page)
    for what, times in {"key in the search": keys, "click on the map": clicks, "focus on a hub": foci}.items():
        click.echo(f"  {what:<18} {_summary(times)}")
    page.close()


def _stock_page(atlas: Atlas, path: Path) -> None:
    """What pyvis writes by default. Its lists are filled directly, as `from_nx` takes quadratic time."""
    from pyvis.network import Network

    network = Network(directed=True, cdn_resources="in_line")
    with reading(atlas.folder) as graph:
        network.nodes = [{"id": node.id, "label": node.caption, "shape": "dot", "size": 10} for node in graph.nodes()]
        network.edges = [{"from": edge.source, "to": edge.target, "arrows": "to"} for edge in graph.edges()]
    # Its template asks a CDN for Bootstrap, which only styles the frame.
    html = re.sub(r'<(link|script)\s+(href|src)="https?:[^>]*>(\s*</script>)?', "", network.generate_html())
    done = 'network.once("stabilizationIterationsDone", () => console.log("usable", performance.now()))'
    path.write_text(f"{html}<script>{done}</script>", encoding="utf-8")


def _stock(browser: Browser, path: Path, patience: int) -> None:
    page = _opened(browser, path)
    try:
        message = page.wait_for_event("console", lambda said: said.text.startswith("usable"), timeout=patience * 1000)
        outcome = f"usable after {float(message.text.split()[1]) / 1000:.1f} s"
    except Error as error:
        outcome = "crashed" if "crash" in error.message else f"not usable after {patience} s"
    click.echo(f"  stock pyvis        {path.stat().st_size / 1e6:.1f} MB without any text, {outcome}")


@click.command(help=__doc__)
@click.argument("folders", metavar="ATLAS...", nargs=-1, required=True)
@click.option("--patience", default=60, show_default=True, help="Seconds to wait for the stock page; 0 skips it.")
def main(folders: tuple[str, ...], patience: int) -> None:
    if not chromium():
        raise click.ClickException("no Chromium on PATH, and CHROMIUM names none")
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        for atlas in map(Atlas, folders):
            with reading(atlas.folder) as graph:
                counts = graph.counts()
                ranked = sorted(commonest(graph, ENTITY_TYPES), key=lambda entity: (-entity.papers, entity.id))
                names = [entity.name for entity in ranked[:10]]
            click.echo(f"{atlas.folder}: {counts['Paper']:,} papers, {counts['edges']:,} edges")
            start = time.perf_counter()
            path = atlas.view().save(Path(scratch, "ours.html"), force=True)
            click.echo(
                f"  page               {path.stat().st_size / 1e6:.1f} MB, made in {time.perf_counter() - start:.1f} s"
            )
            with launch(playwright) as browser:
                _ours(browser, path, names)
                if patience:
                    _stock_page(atlas, path := Path(scratch, "stock.html"))
                    _stock(browser, path, patience)


if __name__ == "__main__":
    main()
