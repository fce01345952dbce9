"""The arXiv ids and DOIs that stand in a text."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

_DOI = re.compile(r"10\.\d{4,9}/\S+")
#: What ACM's and IEEE's templates hold until a paper has its DOI. It would make one paper of all that keep it.
_PLACEHOLDER_DOI = re.compile(r"[\d.]+/(?:[nx]+\.[nx]+|x{3,}|1122445\.1122456|ACCESS\.\d{4}\.DOI)", re.I)
_ARXIV_ID = r"(\d\d(?:0[1-9]|1[0-2])\.\d{4,5}|[a-z-]{2,12}(?:\.[a-z]{2})?/\d{7})(?:v\d{1,3})?(?!\d)"
_BARE_ARXIV = re.compile(rf"(?:abs/)?{_ARXIV_ID}", re.I)
_ARXIV_ADDRESS = r"(?:arxiv|ar5iv)\.org/(?:abs|pdf|html|src|e-print)/"
_ARXIV_PREFIX = r"arxiv(?: preprint| e-prints?)?[ :._/]{1,3}|abs/"
_NAMED_ARXIV = re.compile(rf"(?:{_ARXIV_ADDRESS}|{_ARXIV_PREFIX}) ?{_ARXIV_ID}", re.I)
_CENTURY_STARTS = 91  # arXiv's first papers are from 1991


def arxiv_id_in(texts: Iterable[str]) -> str:
    """The first arXiv id, without its version, that is a whole text or is named as one.

    >>> arxiv_id_in(["page 2106.1234", "https://arxiv.org/pdf/2106.09685v2.pdf"]), arxiv_id_in(["cs/0112017"])
    ('2106.09685', 'cs/0112017')
    """
    for text in texts:
        if match := _BARE_ARXIV.fullmatch(text) or _NAMED_ARXIV.search(text):
            return match[1]
    return ""


def arxiv_year(arxiv_id: str) -> int:
    """The year in which the first version was submitted.

    >>> arxiv_year("2106.09685"), arxiv_year("cmp-lg/9605012")
    (2021, 1996)
    """
    year = int(arxiv_id.rpartition("/")[2][:2])
    return year + (1900 if year >= _CENTURY_STARTS else 2000)


def doi_in(text: str) -> str:
    """The bare DOI in a DOI or a link to one.

    >>> doi_in("https://doi.org/10.1000/a%2Fb.")
    '10.1000/a/b'
    """
    match = _DOI.search(unquote(text) if "://" in text else text)
    doi = match[0].rstrip(".,;") if match else ""
    return "" if _PLACEHOLDER_DOI.fullmatch(doi) else doi
