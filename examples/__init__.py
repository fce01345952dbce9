"""The bundled example. Its papers, their methods and their numbers are all invented."""

from pathlib import Path

PAPERS = Path(__file__).with_name("invented-papers.jsonl")
