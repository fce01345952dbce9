"""How large an input may be. docs/inputs.md states these to users."""

MIB = 1 << 20

ABSTRACT = 100_000  # characters
TOO_LONG = 2 * ABSTRACT  # a text that is cut to this before it is tidied is still refused, and said to be
FIELD = 10_000  # characters in any other field, or in one author's name
AUTHORS = 20_000
ROW = 4 * MIB  # one CSV row, tagged record or BibTeX entry
NESTING = 100  # levels of JSON, XML or BibTeX braces
DOCUMENT = 128 * MIB  # one line, or a file in a format that is parsed as a whole
ENCODING_SAMPLE = 8 * MIB  # the start of a file, by which its encoding is told
LINES = 2_000_000  # in a text file
MARKDOWN_PAPER = 4_000_000  # characters
SECONDS_PER_PAPER = 120  # to parse a whole paper
VALUES = 5_000_000  # in one JSON or XML document or BibTeX file
ENTRIES = 500_000  # in a BibTeX file
UNPACKED = 16_384 * MIB  # what a gzip file may hold
UNPACKED_WORKBOOK = 512 * MIB
RATIO = 400  # unpacked to packed size, checked only past RATIO_FROM bytes
RATIO_FROM = 16 * MIB

PAST_ROW = f"is longer than the limit of {ROW // MIB} MiB"


def is_bomb(packed: int, unpacked: int) -> bool:
    """Whether data has grown more than real text does when it is unpacked."""
    return unpacked > max(RATIO_FROM, packed * RATIO)
