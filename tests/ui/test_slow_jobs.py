"""What is made from the screen is for the room, and nothing of it is lost."""

from companion._i18n import language
from companion.engine import commands as c
from companion.paper import Document
from tests.workshop.test_groups import go_home, press


def test_l7_a_job_that_ends_while_a_phone_is_being_let_in_still_shows_its_page(party, monkeypatch):
    party.tap(party.phone(), "facilitate")
    jobs = []
    monkeypatch.setattr(party.computer.loop, "in_background", lambda job, then: jobs.append((job, then)))
    press(party, "print phones")
    with party.lock:
        for job, then in jobs:
            then(job())
    party.press("back")
    assert party.tv.step.name == "printing"


def test_v1_a_kit_asked_for_on_an_english_remote_has_the_rooms_language(party, monkeypatch):
    monkeypatch.setattr("companion.paper.kit_pdf", lambda *_arguments: Document(language().encode(), 1, ""))
    remote = party.remote()
    remote.language = "en"
    assert party.tap(remote, "print", "download:0") == "file"
    assert remote.download() == b"es"


def test_l2_a_report_that_was_edited_is_not_replaced_by_the_next_one(party, monkeypatch):
    monkeypatch.setattr("companion.paper.report_docx", lambda *_arguments: Document(b"as made", 1, ""))
    monkeypatch.setattr("companion.screens._exporting.can_open_files", lambda: False)
    party.begin().play(c.EndGame())
    go_home(party)
    press(party, "past game: report")
    party.press("kind", 4)
    press(party, "folder back")
    (edited,) = party.folder.rglob("*.docx")
    edited.write_bytes(b"edited")
    party.press("folder")
    assert sorted(path.read_bytes() for path in party.folder.rglob("*.docx")) == [b"as made", b"edited"]
    assert f"{edited.stem} (2).docx" in str(party.tv.step)
