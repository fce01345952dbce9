"""The bundled example. Its papers, their methods and their numbers are all invented.

Seven of its records point to a whole paper in `whole/`.
"""

from pathlib import Path

PAPERS = Path(__file__).with_name("invented-papers.jsonl")
