"""Where an export goes: whole or not at all, and never over something that the user did not mean to lose."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from paperatlas.errors import AtlasError
from paperatlas.files import refuse_overwrite, replacing
from paperatlas.graph.storage import store, tables


def check_file(path: Path, force: bool) -> None:
    if path.name.lower().startswith((store.FILE, tables.FILE)) and (path.parent / store.FILE).exists():
        raise AtlasError(f"{path}: is part of an atlas; choose another path")
    refuse_overwrite(path, force)


def check_folder(path: Path, names: Collection[str], force: bool) -> None:
    """Even with `force`, only a folder that holds nothing but these names may be replaced."""
    if not path.exists():
        return
    if not path.is_dir():
        raise AtlasError(f"{path}: is a file, and this format is a folder of files")
    if path.samefile(Path.cwd()):
        raise AtlasError(f"{path}: is the current folder; name a new one")
    for entry in sorted(path.iterdir()):
        if entry.name not in names or not entry.is_file():
            raise AtlasError(f"{path}: holds {entry.name}, which is not part of this export; name a new folder")
        refuse_overwrite(path, force)


@contextmanager
def text_file(path: Path) -> Iterator[TextIO]:
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
        yield file
