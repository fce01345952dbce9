"""Invented papers, in each form that a service gives."""

import gzip
from typing import NamedTuple

from tests.readers.test_pdf import HEAD, INTRODUCTION, LINES, column, pdf

PDF = pdf([*HEAD, *column(72, 610, LINES), *INTRODUCTION]).encode("latin-1")
LOGIN_PAGE = '<!doctype html><html><title>Sign in</title><form><input type="password"></form></html>'


class Preprint(NamedTuple):
    id: str
    title: str
    abstract: str
    authors: tuple = ("Ann Alder", "Bo Bürki")
    comment: str = "9 pages"


SOCKS = Preprint("2401.00001", "TidyNet: Sorting Socks", "We propose TidyNet, a sparse model for sock sorting.")
CLOUDS = Preprint("2402.00002", "Counting Clouds from Below", "We propose CloudNet, a model for cloud counting.")
RAIN = Preprint("2403.00003", "Hearing Rain on Tin Roofs", "We propose TinEar, a model for rain detection.")


def html(paper, references=()):
    """As LaTeXML writes it. Like many real pages, it words its title and abstract otherwise than the record does."""
    entries = "".join(
        f'<li class="ltx_bibitem"><span class="ltx_bibblock">A. Alder.</span><span class="ltx_bibblock">{title}.</span>'
        f'<span class="ltx_bibblock">{where}, 2024.</span></li>'
        for title, where in references
    )
    return f"""<!DOCTYPE html><html><body><article class="ltx_document">
        <h1 class="ltx_title ltx_title_document">Formatting Instructions</h1>
        <div class="ltx_abstract"><p>This is how the page words it.</p></div>
        <section><h2>1 Introduction</h2><p>This is the HTML of {paper.title}.</p></section>
        <section class="ltx_bibliography"><ul>{entries}</ul></section></article></body></html>"""


def source(paper):
    text = rf"""\documentclass{{article}}\title{{{paper.title}}}\begin{{document}}\maketitle
        \begin{{abstract}}{paper.abstract}\end{{abstract}}\section{{Introduction}}This is the source.\end{{document}}"""
    return gzip.compress(text.encode())


def note(id, paper, api=2, venue="Sock 2024 poster", venueid="Sock.cc/2024/Conference", **more):
    content = {"title": paper.title, "abstract": paper.abstract, "authors": paper.authors, "pdf": f"/pdf/{id}.pdf"}
    content |= {"venue": venue, "venueid": venueid}
    if api == 2:
        content = {key: {"value": value} for key, value in content.items()}
    return {"id": id, "forum": id, "content": content, **more}


def bibtex(id, paper):
    return f"""@inproceedings{{alder-2024, title = "{paper.title}", author = "Alder, Ann and B{{\\"u}}rki, Bo",
        booktitle = "Proceedings of Socks", year = "2024", url = "https://aclanthology.org/{id}/",
        abstract = "{paper.abstract}"}}"""
