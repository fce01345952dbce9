"""Whole papers are parsed by other processes, whose failure costs one body at most."""

import subprocess
import sys

import pytest

from paperatlas.api.spreading import cluster_workers
from paperatlas.errors import AtlasError
from paperatlas.readers import ReadOptions, limits, read
from paperatlas.readers.whole import processes
from tests.readers.support import TITLES, outcome, papers, sample

#: A child whose parser does something else for the file "bad.md", unless it may leave the body out.
FAULTY_CHILD = """
import os, time
from paperatlas.readers.markdown import paper
from paperatlas.readers.whole.processes import serve
sound = paper.read_paper
def faulty(source):
    if source.stem == "bad" and ({always} or not source.options.abstracts_only):
        {fault}
    print("noise")
    return sound(source)
paper.read_paper = faulty
serve()
"""


def whole(title):
    return f"# {title}\n\n## Abstract\n\nWe sort socks.\n\n## Introduction\n\nSocks are many.\n"


def test_the_order_is_kept(save, tmp_path):
    for number in range(12):
        save(f"{number:02}.md", whole(f"Paper {number}"))
    save("05.ris", sample("library.ris"))
    titles = [f"Paper {number}" for number in range(12)]
    assert [paper.title for paper in papers(tmp_path)] == [*titles[:6], *TITLES, *titles[6:]]


def test_one_file_or_lists_of_abstracts_start_no_process(save, monkeypatch):
    monkeypatch.delattr(subprocess, "Popen")
    assert papers(save("a.md", whole("A")))[0].body
    assert len(papers(save("a.ris", sample("library.ris")), save("b.md", sample("notes.md")))) == 4


@pytest.mark.parametrize(
    ("fault", "cause"), [("os._exit(9)", "crashed"), ("time.sleep(99)", "limit of 3 s"), ("1 / 0", "ZeroDivision")]
)
def test_a_failing_parser_leaves_the_abstract(save, monkeypatch, fault, cause):
    monkeypatch.setattr(processes, "_CHILD", FAULTY_CHILD.format(fault=fault, always=False))
    monkeypatch.setattr(limits, "SECONDS_PER_PAPER", 3 if "sleep" in fault else 60)
    (bad, good), [warning] = outcome(save("bad.md", whole("A")), save("good.md", whole("B")))
    assert (bad.abstract, bad.body, bool(good.body)) == ("We sort socks.", None, True)
    assert cause in warning.cause
    assert not warning.skipped


def test_a_paper_that_cannot_be_read_at_all_is_skipped(save, monkeypatch):
    monkeypatch.setattr(processes, "_CHILD", FAULTY_CHILD.format(fault="os._exit(9)", always=True))
    bad = [save("bad.md", whole("A")), save("cut.pdf", "%PDF-1.7\n")]
    [paper], problems = outcome(*bad, save("good.md", whole("B")))
    assert [(each.file, each.skipped) for each in problems] == [(str(path), True) for path in bad]
    assert paper.title == "B"
    with pytest.raises(AtlasError, match=r"no paper found.*crashed"):
        outcome(*bad)


def test_a_script_needs_no_main_guard(save, tmp_path):
    save("in/a.md", whole("A"))
    script = save("script.py", "from paperatlas.readers import read\nprint(*(paper.title for paper in read('in')))")
    assert subprocess.check_output([sys.executable, script], cwd=tmp_path, text=True) == "A\n"


def test_a_source_folder_and_a_saved_page_are_one_paper_each(save, tmp_path):
    main = (
        r"\documentclass{article}\title{A}\begin{document}\begin{abstract}We sort.\end{abstract}\input{b}\end{document}"
    )
    save("a/main.tex", main)
    save("a/b.tex", "Socks are many.")
    save("a/README.md", sample("notes.md"))
    save("b.html", '<html><meta name="citation_title" content="B">')
    save("b_files/style.css", "p {}")
    first, second = papers(tmp_path)
    assert (first.body.passages[0].text, second.title) == ("Socks are many.", "B")


def test_a_cluster_needs_no_shared_disk(save, tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(processes, "_CHILD", f"import os; os.chdir('/'); {processes._CHILD}")
    save("a.md", whole("A"))
    monkeypatch.chdir(tmp_path)
    with (
        distributed.LocalCluster(n_workers=1, processes=False, dashboard_address=None) as cluster,
        cluster_workers(cluster.scheduler_address) as workers,
    ):
        [paper] = read(["."], ReadOptions(), workers)
    assert paper.body.passages[0].text == "Socks are many."
