import errno
import os
import zipfile

import pytest

from companion._errors import CompanionError
from companion.paper import Document, write_document
from tests.debrief.games import bot_game

NEW = Document(b"%PDF-new", 1, "")


@pytest.fixture
def save(tmp_path):
    return bot_game(0, path=tmp_path / "game.sqlite", moves=5).path


@pytest.mark.parametrize("command", ["print-kit", "report"])
def test_a_save_is_never_overwritten(cli, save, command):
    before = save.read_bytes()
    status, out, err = cli(command, *[save] * (1 + (command == "report")))
    assert (status, out, save.read_bytes()) == (2, "", before)
    assert err == f"«{save}» ya existe y no es un PDF, así que se queda como está; elige otro nombre.\n"


def test_a_workbook_replaces_only_a_workbook(english, tmp_path, save):
    for name, inside in ("letter.xlsx", "word/document.xml"), ("old.xlsx", "xl/workbook.xml"):
        with zipfile.ZipFile(tmp_path / name, "w") as archive:
            archive.writestr(inside, "")
    for other in save, tmp_path / "letter.xlsx":
        before = other.read_bytes()
        with pytest.raises(CompanionError, match="is not a workbook"):
            write_document(other, NEW._replace(kind="xlsx"))
        assert other.read_bytes() == before
    write_document(tmp_path / "old.xlsx", NEW._replace(kind="xlsx"))
    assert (tmp_path / "old.xlsx").read_bytes() == NEW.data


def test_swapped_arguments_harm_neither_file(cli, save, tmp_path):
    old = tmp_path / "old.pdf"
    old.write_bytes(b"%PDF-old")
    before = save.read_bytes()
    status, _out, err = cli("report", old, save)
    assert (status, err.count("\n"), old.read_bytes(), save.read_bytes()) == (2, 1, b"%PDF-old", before)


@pytest.mark.parametrize(
    ("name", "cause"),
    [(".", "is not a PDF"), ("no/out.pdf", "There is no folder"), ("x" * 300, "could not be written")],
)
def test_a_place_that_cannot_hold_the_pdf_is_refused_with_the_cause(english, tmp_path, name, cause):
    with pytest.raises(CompanionError, match=cause):
        write_document(tmp_path / name, NEW)
    assert list(tmp_path.iterdir()) == []


def test_a_full_disk_leaves_the_old_pdf_and_nothing_else(english, tmp_path, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    out = tmp_path / "out.pdf"
    out.write_bytes(b"%PDF-old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(CompanionError, match="No space left on device"):
        write_document(out, NEW)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == {out: b"%PDF-old"}


def test_an_old_pdf_is_replaced_and_lacking_characters_are_named(english, tmp_path):
    out = tmp_path / "out.pdf"
    out.write_bytes(b"%PDF-old")
    said = write_document(out, NEW._replace(lacking="漢🙂"))
    assert out.read_bytes() == NEW.data
    assert said.splitlines() == [
        f"Wrote «{out}»: 1 page.",
        "The font lacks these characters, which are printed as «?»: 漢 🙂",
    ]
