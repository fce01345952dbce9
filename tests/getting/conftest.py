import threading

import pytest

from paperatlas import Atlas
from paperatlas.api import building
from paperatlas.sources import web
from paperatlas.sources.services import OPENREVIEW_TOKEN, SERVICES
from tests.getting.papers import CLOUDS, RAIN, SOCKS, html
from tests.getting.standin import PREFIXES, StandIn
from tests.support import paper


class Clock:
    """Sleeping takes no time, but moves it on."""

    now = 0.0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


@pytest.fixture(autouse=True)
def server(monkeypatch):
    """Every service's address is the stand-in's, which has three papers on its arXiv."""
    with StandIn(Clock()) as standin:
        monkeypatch.setattr(web, "time", standin.clock)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv(OPENREVIEW_TOKEN, raising=False)
        for name, prefix in PREFIXES.items():
            monkeypatch.setenv(f"PAPERATLAS_{name}_URL", f"{standin.address}/{prefix}")
        assert all(service.address.startswith(standin.address) for service in SERVICES)
        standin.preprints += [SOCKS, CLOUDS, RAIN]
        standin.files |= {f"/arxiv/html/{each.id}v2": html(each) for each in standin.preprints}
        threading.Thread(target=standin.serve_forever, args=[0.01]).start()
        yield standin
        standin.stopped.set()
        standin.shutdown()


@pytest.fixture
def atlas(tmp_path, monkeypatch):
    """An atlas to be, which finds no facts and so loads no model."""

    def extracted(papers, cluster):
        return ((each, paper(each.text)[1]) for each in papers)

    monkeypatch.setattr(building, "extracted", extracted)
    monkeypatch.setattr("paperatlas.api.refreshing.refresh_page", lambda folder, graph: None)
    return Atlas(tmp_path / "atlas")
