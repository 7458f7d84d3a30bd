"""Small files are written whole, also while Windows holds them for a reader."""

from pathlib import Path

import pytest

from companion import _files
from companion._files import write_atomically
from companion.table._file import Texts, file_of, write_whole


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "settings.toml").write_bytes(b"old")
    return path


def in_use(monkeypatch, file, times):
    replace, refusals = Path.replace, iter(range(times))

    def refusing(draft, path):
        if path != file or next(refusals, None) is None:
            return replace(draft, path)
        error = PermissionError("Access is denied")
        error.winerror = 5
        raise error

    monkeypatch.setattr(Path, "replace", refusing)
    monkeypatch.setattr(_files.time, "sleep", lambda _seconds: None)


def test_a_file_that_is_being_read_is_replaced_a_moment_later(file, monkeypatch):
    in_use(monkeypatch, file, 3)
    write_atomically(file, b"new")
    assert (list(file.parent.iterdir()), file.read_bytes()) == ([file], b"new")


def test_a_file_that_stays_in_use_is_left_as_it_was(file, monkeypatch):
    in_use(monkeypatch, file, 1000)
    with pytest.raises(PermissionError):
        write_atomically(file, b"new")
    assert (list(file.parent.iterdir()), file.read_bytes()) == ([file], b"old")


def test_a_save_that_has_a_log_beside_it_is_waited_for_too(file, monkeypatch):
    file.with_name(f"{file.name}-wal").write_bytes(b"log")
    in_use(monkeypatch, file, 3)
    write_whole(file, texts := Texts("{}", [], "{}", "{}"))
    assert (list(file.parent.iterdir()), file.read_bytes()) == ([file], file_of(texts))
