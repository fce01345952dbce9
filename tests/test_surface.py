"""The public surface is pinned in surface.txt. A released line of it may gain options, and nothing else may change."""

import inspect
from pathlib import Path

import click

import paperatlas
from paperatlas.api.fixes import Fixes
from paperatlas.api.viewing import View
from paperatlas.cli import main
from paperatlas.graph.schema import EDGE_ENDS, EDGE_PROPERTIES, NODE_PROPERTIES


def call(name, function):
    signature = inspect.signature(function)
    parameters = [one.replace(annotation=one.empty) for one in signature.parameters.values() if one.name != "self"]
    return f"{name}{inspect.Signature(parameters)}"


def commands(name, command):
    if isinstance(command, click.Group):
        for word, child in command.commands.items():
            yield from commands(f"{name} {word}", child)
    else:
        words = ("/".join(one.opts + one.secondary_opts) + ("..." if one.nargs < 0 else "") for one in command.params)
        yield " ".join([name, *words])


def surface():
    yield " ".join(paperatlas.__all__)
    yield from (call(name, getattr(paperatlas, name)) for name in ("load_nlp", "Atlas", "BuildSummary"))
    for prefix, kind in (("Atlas", paperatlas.Atlas), ("Atlas.fix", Fixes), ("View", View)):
        for name, member in inspect.getmembers(kind):
            if not name.startswith("_"):
                yield call(f"{prefix}.{name}", member) if callable(member) else f"{prefix}.{name}"
    yield from commands("paperatlas", main)
    yield from (f"(:{label}) {' '.join(properties)}" for label, properties in NODE_PROPERTIES.items())
    yield f"[:{'|'.join(EDGE_ENDS)}] {' '.join(EDGE_PROPERTIES)}"


def test_surface():
    assert list(surface()) == Path(__file__).with_name("surface.txt").read_text(encoding="utf-8").splitlines()
