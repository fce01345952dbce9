"""Run the main job of an installed paperatlas with the network shut off, and check what the install added."""

import sys
from importlib.metadata import packages_distributions
from importlib.util import find_spec
from pathlib import Path


def refuse_network(event: str, arguments: tuple[object, ...]) -> None:
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise SystemExit(f"paperatlas tried to use the network: {arguments}")


sys.addaudithook(refuse_network)

import paperatlas  # noqa: E402
from paperatlas.cli import main  # noqa: E402

assert Path(paperatlas.__file__).is_relative_to(sys.prefix)
assert {name for name, owners in packages_distributions().items() if "paperatlas" in owners} == {"paperatlas"}
assert find_spec("torch") is None
main(["build", "--example"], standalone_mode=False)
atlas = paperatlas.Atlas()
assert atlas.query("MATCH (p:Paper) RETURN count(p) AS papers") == [{"papers": 60}]
assert atlas.show("GSM8K")["papers"] > 1
assert "vis-network" in Path("atlas/index.html").read_text(encoding="utf-8")
