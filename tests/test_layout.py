"""Each folder imports only what docs/architecture.md allows."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PARTS = "api|cli|extractors|graph|queries|readers|serving|sources|viz"
MAY_IMPORT = {
    "sources": [],
    "readers": [],
    "extractors": [],
    "graph": [],
    "queries": ["graph"],
    "viz": ["graph", "queries"],
}


@pytest.mark.parametrize(("folder", "allowed"), MAY_IMPORT.items())
def test_imports(folder, allowed):
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / folder).rglob("*.py"))
    assert set(re.findall(rf"(?:from|import) paperatlas(?:\.| import )({PARTS})\b", source)) <= {folder, *allowed}


def test_the_command_line_loads_no_heavy_library():
    code = "import sys, paperatlas.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"spacy", "numpy", "networkx", "neo4j", "pyvis", "rich", "httpx", "mcp"}.isdisjoint(loaded)
