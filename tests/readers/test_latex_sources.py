"""LaTeX sources as folders and archives, and their limits. All of them are invented."""

import gzip
import io
import tarfile
import zipfile

import pypdfium2
import pytest

from paperatlas.errors import AtlasError
from paperatlas.readers.latex import limits, main_file
from tests.readers.latex_support import latex_document
from tests.readers.support import outcome, papers

SOURCE = {
    "main.tex": latex_document(r"\input{parts/one}\subfile{parts/two}\import{parts/}{three}", r"\usepackage{own}"),
    "own.sty": r"\newcommand{\net}{TidyNet}\renewcommand{\section}{\@startsection{section}}Not text.",
    "parts/one.tex": r"\section{One}\net{} sorts. ",
    "parts/two.tex": r"\documentclass[../main]{subfiles}\begin{document}It folds. \end{document}",
    "parts/three.tex": r"\input{four}",
    "parts/four.tex": "It irons.",
    "letter.tex": r"\documentclass{letter}\begin{document}Dear editor\end{document}",
}


def tar_of(files, mode="w:gz"):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=mode) as tar:
        for name, text in files.items():
            member = tarfile.TarInfo(f"./{name}")
            member.size = len(text)
            tar.addfile(member, io.BytesIO(text.encode()))
    return packed.getvalue()


def zip_of(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as zipped:
        for name, text in files.items():
            zipped.writestr(f"project/{name}", text)
    return packed.getvalue()


def prose(paper):
    return [(passage.headings, passage.text) for passage in paper.body.passages]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("arXiv-2401.00001v2.tar.gz", tar_of(SOURCE)),
        ("2401.00001v2", tar_of(SOURCE)),
        ("2401.00001.tar", tar_of(SOURCE, "w")),
        ("2401.00001.zip", zip_of(SOURCE)),
    ],
    ids=["tar.gz", "no suffix", "tar", "zip"],
)
def test_an_archive(save, name, data):
    (paper,), (problem,) = outcome(save(name, data))
    assert problem.place.endswith("letter.tex")
    assert prose(paper) == [(("1 One",), "TidyNet sorts. It folds. It irons.")]
    assert (paper.arxiv, paper.year) == ("2401.00001", 2024)


def test_one_gzipped_file_with_no_suffix(save):
    (paper,) = papers(save("2401.00001v1", gzip.compress(("% A remark\n" + latex_document("Text.")).encode())))
    assert (prose(paper), paper.arxiv) == ([((), "Text.")], "2401.00001")


def test_a_source_folder_is_one_paper(save, tmp_path):
    for name, text in SOURCE.items():
        save(name, text)
    (paper,), (problem,) = outcome(tmp_path)
    assert prose(paper) == [(("1 One",), "TidyNet sorts. It folds. It irons.")]
    assert problem.file.endswith("letter.tex")


def test_a_folder_of_several_papers_is_no_source(save, tmp_path):
    save("a.tex", latex_document(r"\input{part}"))
    save("part.tex", "Text.")
    assert main_file(tmp_path) == tmp_path / "a.tex"
    with pypdfium2.PdfDocument.new() as document:
        for _ in range(2):
            document.new_page(100, 100)
        document.save(tmp_path / "another.pdf")
    assert main_file(tmp_path) is None
    (tmp_path / "another.pdf").unlink()
    save("b.tex", latex_document("More."))
    assert [prose(paper) for paper in papers(tmp_path)] == [[((), "Text.")], [((), "More.")]]


@pytest.mark.parametrize(("names", "read"), [(["a", "b"], ["a.tex", "b.tex"]), (["draft", "main"], ["main.tex"])])
def test_a_bibliography_that_documents_share_is_no_list_of_papers(save, tmp_path, names, read):
    save("refs.bib", "@article{roe, title={Folding shirts}}")
    for name in names:
        save(f"{name}.tex", latex_document(r"Text. \bibliography{refs}"))
    assert [paper.source for paper in outcome(tmp_path)[0]] == read


@pytest.mark.parametrize("name", ["../outside", "{outside}", "link", "missing"])
def test_nothing_outside_the_folder_is_read(save, name):
    outside = save("outside.tex", "Private.")
    main = save("paper/main.tex", latex_document(rf"Text. \input{{{name.format(outside=outside)}}}"))
    (main.parent / "link.tex").symlink_to(outside)
    (paper,), (problem,) = outcome(main)
    assert prose(paper) == [((), "Text.")]
    assert "so its text is left out" in problem.cause


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (r"\def\ping{a\pong}\def\pong{b\ping}\ping", "limit of 40 macros and files"),
        (r"\def\ten#1{#1#1#1#1#1#1#1#1#1#1}" + r"\ten{" * 9 + "many words " * 50 + "}" * 9, "limit of 4 MiB"),
        ("{" * 500 + "Text" + "}" * 500, "limit of 50 levels"),
    ],
    ids=["loop", "growth", "nesting"],
)
def test_a_body_past_a_limit_leaves_the_abstract(save, body, cause):
    (paper,), (problem,) = outcome(save("a.tex", latex_document(body)))
    assert (paper.abstract, paper.body, problem.skipped) == ("We sort the socks of a house.", None, False)
    assert cause in problem.cause


@pytest.mark.parametrize(
    ("limit", "data", "cause"),
    [
        ("FILES", tar_of(SOURCE), "more than the limit of 5 files"),
        ("ARCHIVE_TEXT", zip_of(SOURCE), "MiB of text"),
        ("SPAN", zip_of(SOURCE)[:200], "damaged archive"),
        ("SPAN", zip_of({"notes.txt": "Socks."}), "no LaTeX document"),
    ],
    ids=["files", "size", "damaged", "other"],
)
def test_an_archive_is_refused_with_its_cause(save, monkeypatch, limit, data, cause):
    monkeypatch.setattr(limits, limit, 5)
    with pytest.raises(AtlasError, match=cause):
        papers(save("a.zip", data))


def test_a_part_is_told_from_a_paper(save):
    with pytest.raises(AtlasError, match="name its main file"):
        papers(save("intro.tex", r"\section{Introduction} Socks get lost."))
