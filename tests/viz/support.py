"""A small invented atlas, and a reader's hands on its page."""

import json
import re
import zlib
from base64 import b64decode

from tests.support import naming, paper

MARKUP = "</script><img src=x onerror=alert(1)> \"Q\" & 'q' {{ 1 + 1 }} <!--"

PAPERS = [
    paper(
        "Source-free domain adaptation (SFDA) is hard. We propose FooCut, which relies on the cut statistic. "
        "FooCut reaches 81.5% accuracy on ToyHome, a gain of 4.5% in accuracy.",
        "M* FooCut = proposes",
        "T Source-free domain adaptation | SFDA = addresses",
        "C cut statistic = uses",
        "B ToyHome = evaluated_on",
        "E accuracy = measured_by",
        "R 81.5% ; score ; accuracy ; ToyHome ; FooCut",
        "R 4.5% ; gain ; accuracy ; ToyHome ; FooCut",
        id="foo",
        title="FooCut Adapts Without Sources",
        authors=("A. Author", "B. Author"),
        url="https://example.org/foo",
        year=2024,
        venue="Venue A",
    ),
    paper(
        "🙂 We propose BarProtégé for source-free domain adaptation. It scores 9.5% accuracy and 0.31 Brier score "
        "on ToyHome with entropy minimization.",
        "M* BarProtégé = proposes",
        "T source-free domain adaptation = addresses",
        "M entropy minimization = uses",
        "B ToyHome = evaluated_on",
        "E accuracy = measured_by",
        "E Brier score = measured_by",
        "R 9.5% ; score ; accuracy ; ToyHome ; BarProtégé",
        "R 0.31 ; score ; Brier score ; ToyHome ; BarProtégé",
        id="bar",
        title="=1+1 Is a Title",
        url="javascript:alert(1)",
        year=2025,
        venue="Venue B",
    ),
    *(
        naming(
            f"robot-{n}",
            f"M* Grip{letter} = proposes",
            "T robot manipulation = addresses",
            "M imitation learning = uses",
            year=2025,
            venue="Venue A",
        )
        for n, letter in enumerate("ABCD")
    ),
    paper(
        f"We study {MARKUP} in text with O'Neil Net.",
        "M* O'Neil Net = proposes",
        id="markup",
        title=MARKUP,
        authors=(MARKUP,),
        year=2024,
        venue="Venue B",
    ),
]


def data_of(html):
    """The graph that a page carries, and under "opening" what pyvis made."""
    packed, opening = (re.search(f'id="{id}">(.*?)</script>', html)[1] for id in ("graph", "opening"))
    return json.loads(zlib.decompress(b64decode(packed))) | {"opening": json.loads(opening)}


class Explorer:
    _STAGE = """async () => {
        const [stage, data] = await Promise.all([import("explorer/stage.js"), import("explorer/data.js")]);
        await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
        const targets = stage.labels.placed.map((label) => label.target ?? {});
        const at = (id) => ({
            ...stage.network.canvasToDOM(stage.network.getPosition(id)),
            named: targets.some((target) => target.node === id),
        });
        return {
            labels: stage.labels.placed.map(({ lines, box }) => [lines.join(" "), box]),
            areas: [...new Set(targets.flatMap((target) => target.area ?? []))],
            nodes: Object.fromEntries(stage.scene.nodes.map(({ id }) => [data.names[id], at(id)])),
        };
    }"""

    def __init__(self, page, frame):
        self.page, self.frame = page, frame
        self.panel = frame.locator("#panel")
        self.sheet, self.dialog = frame.locator("#sheet"), frame.locator("#dialog")
        self.title = self.panel.locator("h2")
        self.settle()

    def settle(self):
        self.frame.wait_for_selector('body[aria-busy="false"]')
        return self.frame.evaluate(self._STAGE)

    def labels(self):
        """The texts that stand in the drawing, each with its box."""
        return self.settle()["labels"]

    def drawn(self):
        return set(self.settle()["nodes"])

    def click(self, *names, count=1):
        """Click a node or a caption in the drawing, or halfway between two nodes."""
        stage = self.settle()
        points = {text: {"x": (a + c) / 2, "y": (b + d) / 2} for text, (a, b, c, d) in stage["labels"]} | stage["nodes"]
        position = {axis: sum(points[name][axis] for name in names) / len(names) for axis in "xy"}
        self.frame.locator("#network").click(position=position, click_count=count)

    def go(self, view):
        """Type another address."""
        self._travel("location.hash = view", view)

    def back(self):
        self._travel("history.back()")

    def _travel(self, code, view=None):
        arrived = f'view => new Promise((done) => {{ addEventListener("popstate", () => done()); {code}; }})'
        self.frame.evaluate(arrived, view)
        self.settle()

    def press(self, name, role="button"):
        self.frame.get_by_role(role, name=name).first.click()

    def search(self, text):
        self.frame.locator("#search").press_sequentially(text)
        self.page.keyboard.press("Enter")

    def download(self, name):
        with self.page.expect_download() as started:
            self.press(name)
        return started.value.path().read_bytes()

    def cypher(self):
        self.settle()
        self.press("Copy Cypher")
        self.frame.get_by_text("Copied").wait_for()
        return self.frame.evaluate("navigator.clipboard.readText()")
