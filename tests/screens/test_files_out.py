"""What leaves the machine: reports, slides, saves and the printed kit, by stick, folder or phone."""

import errno
import os
import re
import tempfile
from pathlib import Path

import pytest
from pypdf import PdfReader

from companion._i18n import set_language
from companion.editions import builtin_edition
from companion.engine import commands as c
from companion.screens.editions import _balance
from companion.simulation import simulate
from companion.table import Details, read_save
from companion.ui import FACILITATOR, Viewer
from tests.engine.kit import EDITION
from tests.paper.reading import pages_of, squeezed
from tests.screens.test_past_games import DAY, past, text_of

pytestmark = pytest.mark.usefixtures("ports")


@pytest.fixture
def ended(room):
    room.begin().do(c.EndGame())
    return room


def test_the_report_and_slides_go_to_a_stick_once_there_is_one(ended, ports):
    ended.table.rename(0, "Begoña")
    ended.table.describe(Details(client="A/B: «C»?", table="Mesa 2", date=DAY))
    ended.take("report stick")
    assert "There is no USB stick" in ended.words()
    stick = ports.plug()
    ended.take("retry")
    assert ("You can pull the USB stick now" in ended.words(), ports.mounted) == (True, set())
    names = sorted(path.name for path in stick.iterdir())
    assert names == ["Report - 2027-03-09 Mesa 2 A B C.pdf", "Slides - 2027-03-09 Mesa 2 A B C.pdf"]
    assert all(text in text_of(stick / names[0]) for text in ("Begoña", "A/B: «C»?"))


def test_without_names_no_page_and_no_files_name_has_one(room, ports):
    path, (_first, second) = past(room, "Mesa de Begoña"), (ports.plug("A"), ports.plug("B"))
    room.take(f"past game:{path.stem} report")
    room.put("names", 1, FACILITATOR)
    room.take("stick stick:2")
    files = list(second.iterdir())
    assert len(files) == 2
    assert [file for file in files if "Begoña" in file.name + text_of(file)] == []


def test_on_a_pc_the_report_or_its_folder_opens(ended, ports):
    ports.desktop = True
    ended.take("report")
    ended.put("kind", 1)
    ended.take("open back folder")
    report, folder = ports.opened
    assert (report.parent, report.name, report.read_bytes()[:4]) == (folder, "Report - Game 1.pdf", b"%PDF")


def test_the_facilitators_phone_downloads_in_its_own_language(rooms):
    room = rooms().begin()
    room.do(c.EndGame())
    room.take("report")
    room.wait()
    file = room.post("download:0", viewer=Viewer("facilitator", "en"))
    assert file.name == "Report - Game 1.pdf"
    assert "Financiers" in pages_of(file.read())[1]


def test_a_full_disk_is_named_and_the_report_can_be_tried_again(ended, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        ended.take("report folder")
        assert os.strerror(errno.ENOSPC) in ended.words()
    assert list(ended.computer.data_dir.rglob("*.pdf*")) == []
    ended.enter()
    assert "Saved on this computer" in ended.words()
    assert len(list(ended.computer.data_dir.rglob("*.pdf"))) == 2


def test_P7_a_game_that_the_disk_will_not_take_still_goes_to_a_stick(room, ports, monkeypatch):
    def refuse(*_arguments):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    stick = ports.plug()
    monkeypatch.setattr(Path, "replace", refuse)
    monkeypatch.setattr(tempfile, "mkdtemp", refuse)
    room.take("new continue continue continue")
    room.do(c.NameWinner(0), c.Buzz(0), c.Pass(), c.EndGame())
    room.take("report stick back")
    room.put("kind", 3)
    room.take("stick")
    assert (bool(room.table.save_error), room.computer.shelf.paths()) == (True, [])
    assert (len(list(stick.glob("*.pdf"))), read_save(*stick.glob("*.sqlite"))) == (2, room.table.game)


def test_a_job_that_was_left_ends_in_a_notice_and_not_in_a_page(ended, ports, monkeypatch):
    loop, jobs = ended.computer.loop, []
    ports.plug()
    ended.take("report")
    monkeypatch.setattr(loop, "in_background", lambda job, then: jobs.append(lambda: then(job())))
    ended.take("stick")
    assert "Leave the USB stick in" in ended.words()
    ended.take("back back")
    loop.queue.extend(jobs)
    ended.wait(0)
    assert (ended.name, "You can pull" in ended.notice) == ("results", True)


@pytest.mark.parametrize(
    ("language", "fields"),
    [("es", {}), ("en", {"pieces": 2}), ("es", {"pieces": 1, "cards": 1}), ("en", {"whole": 1})],
)
def test_the_sheets_counted_on_the_screen_are_those_of_the_pdf(rooms, ports, language, fields):
    set_language(language)
    room, ports.desktop = rooms(edition=EDITION), True
    room.take("print")
    for field, value in {"paper": 1, **fields}.items():
        room.put(field, value)
    counted = int(re.search(r"(\d+) (hojas|sheets)\.", room.words())[1])
    room.take("open")
    pages = PdfReader(ports.opened[0]).pages
    assert (len(pages), round(pages[0].mediabox.width)) == (counted, 595)


def test_set_up_prints_for_its_own_length_and_with_no_tokens(room):
    room.viewer = FACILITATOR
    room.take("new")
    room.put("minutes", 60)
    room.put("no_tokens", 1)
    room.take("print")
    script, *others = pages_of(room.post("download:0").read())
    assert "1:30 h in all" in script
    assert ["Your turn" in page for page in others] == [True, True, False]


def test_the_balance_check_shows_and_prints_what_simulate_finds(rooms, ports, monkeypatch):
    monkeypatch.setattr(_balance, "QUICK", 5)
    room, ports.desktop = rooms(), True
    room.take("editions balance start")
    balance = simulate(builtin_edition("casa"), 5, 12, 1, strategy_games=1)
    clear = [figure.fault for figure in balance.off_target() if not figure.within_chance]
    assert squeezed(clear[0]) in squeezed(room.words())
    room.take("open")
    text = squeezed(text_of(ports.opened[0]))
    wanted = [*clear, *(figure.label for figure in balance.figures())]
    assert [each for each in wanted if squeezed(each) not in text] == []
