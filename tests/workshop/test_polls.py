"""The polls and the debrief's lines, from phones: anonymous on every screen and on the disk."""

import io
import json
import re
import shutil

import docx
import pytest
from pypdf import PdfReader

from companion.engine import commands as c
from companion.table import Remark, Totals, only_copy, read_save
from tests.paper.test_compare import sheets_of
from tests.phones.kit import NAMES, Party
from tests.screens.test_player import to_the_gate


@pytest.fixture
def restart(tmp_path_factory):
    """Starts again from the files as they are at this instant, as after a kill."""
    started = []

    def start(party):
        folder = tmp_path_factory.mktemp("killed")
        shutil.copytree(party.folder, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".*"))
        started.append(Party(folder))
        return started[-1]

    yield start
    for party in started:
        party.close()


def answer(party, phone, *options):
    assert {party.tap(phone, f"poll:{n}" if n >= 0 else "poll-skip") for n in options} == {"done"}


def asked(party, phone):
    party.shows(phone)
    return "poll:0" in phone.parts


def come_in(party, count=6):
    return [party.phone(name) for name in NAMES[:count]]


def saved(party):
    party.frame()
    return read_save(party.game.table.path).workshop


def on_disk(party):
    party.frame()
    return json.loads((party.folder / "phones.json").read_text())


def to_the_last_poll(party, count=6):
    phones = come_in(party, count)
    party.begin().play(c.EndGame())
    party.debrief()
    for phone in phones:
        assert party.tap(phone, "poll") == "done"
    return phones


def test_the_lobby_asks_once_five_are_in_and_the_totals_reach_the_save_when_the_game_begins(party):
    phones = come_in(party, 4)
    assert not asked(party, phones[0]) and "5 personas" in str(phones[0].view)
    phones += [party.phone(name) for name in NAMES[4:7]]
    answer(party, phones[0], 0, 0)
    assert party.tap(phones[0], "poll-back", "poll-back") == "done"
    for n, phone in enumerate(phones[:5]):
        answer(party, phone, n, 4, 3, -1 if n else 2)
    assert party.tap(phones[5], "poll-decline") == "done"
    assert [asked(party, phone) for phone in phones] == [False] * 6 + [True]
    party.begin()
    counts = {"prediction": (1, 1, 1, 1, 1), "sharing": (0, 0, 0, 5, 0), "trust": (0, 0, 0, 0, 5)}
    assert saved(party).polls.before == Totals(5, counts), "the question that only one answered is left out"
    assert not asked(party, phones[6])


def test_no_file_tells_who_answered_and_a_restart_neither_loses_an_answer_nor_allows_a_second(party, restart):
    ana, beto, *_others = come_in(party)
    before = on_disk(party)
    answer(party, beto, 4, 4)
    answer(party, ana, 1, 2, 3, 4)
    after = on_disk(party)
    ballots = after["register"]["ballots"]
    before["register"]["ballots"] = ballots
    assert after == before, "nothing is noted beside a person"
    secrets = [*party.computer.network.ballot_keys.values(), ana.cookie.partition("=")[2]]
    files = b"".join(path.read_bytes() for path in party.folder.rglob("*") if path.is_file())
    assert [text for text in secrets if text[:16].encode() in files] == []
    assert not any(phone[:8] in json.dumps(ballots) for phone in after["register"]["guests"])

    again = restart(party)
    ana, beto = again.phone(cookie=ana.cookie), again.phone(cookie=beto.cookie)
    assert again.workshops.today.polls.box("before").totals.counts("asking") == (0, 0, 0, 0, 1)
    assert (asked(again, ana), asked(again, beto)) == (False, True)
    assert again.tap(ana, "leave") == "done" and (ana.act("name", "Anita"), ana.act("join")) == ("done",) * 2
    assert not asked(again, ana)


@pytest.mark.parametrize("answered", [True, False])
def test_another_phone_in_the_same_seat_answers_only_if_the_first_did_not(party, answered):
    ana, beto, *_others = to_the_last_poll(party)
    answer(party, ana if answered else beto, 1, 1, 1, 1)
    other = party.phone("Ana")
    assert (party.shows(other), "poll" in other.parts) == ("own-closing", not answered)


def test_totals_are_shown_only_of_five_and_only_once_nobody_can_add_to_them(party):
    phones = to_the_last_poll(party)
    for phone in phones[:4]:
        answer(party, phone, 4, 4, 0, 4)
    assert "4 de 6" in str(party.tv.step) and "close-poll" not in str(party.tv.step)
    answer(party, phones[4], 0, 0, 0, 3)
    assert saved(party).polls.after == Totals() and "%" not in str(party.tv.step)
    party.press("report")
    assert "Falta 1 persona" in str(party.tv.step)
    party.press("confirm")
    party.press("back")
    assert "80% (4 de 5)" in str(party.tv.step) and saved(party).polls.after.people == 5
    party.press("previous")
    party.debrief()
    assert not asked(party, phones[5])


def test_a_show_of_hands_does_not_bring_out_the_answers_of_a_few_phones(party):
    ana, *_others = to_the_last_poll(party)
    answer(party, ana, 0, 0, 0, 0)
    party.press("hands")
    party.press("hands:3", 7)
    path = party.game.table.path
    for part in ("back", "home", "confirm"):
        party.press(part)
    assert read_save(path).workshop.polls.after == Totals(hands={"trust": (0, 0, 0, 7, 0)})


@pytest.mark.parametrize("path", ["past game: report", "new-group"])
def test_a_poll_cut_short_by_a_kill_is_counted_before_its_game_is_sent_or_its_group_goes(
    party, restart, path
):
    for phone in to_the_last_poll(party)[:5]:
        answer(party, phone, 4, 4, 4, 4)
    again = restart(party)
    for part in path.split():
        again.press(part)
    assert read_save(again.computer.shelf.paths()[0]).workshop.polls.after.people == 5


def test_the_command_line_counts_a_poll_cut_short_but_not_one_that_is_going_on(party, cli, tmp_path_factory):
    for phone in to_the_last_poll(party)[:5]:
        answer(party, phone, 4, 4, 4, 4)
    out, save = tmp_path_factory.mktemp("out"), party.game.table.path
    party.frame()

    def commands():
        said = [cli("report", save, out / "a.docx"), cli("compare", save, "--out", out / "a.xlsx")]
        sheets = sheets_of((out / "a.xlsx").read_bytes())
        text = " ".join(paragraph.text for paragraph in docx.Document(out / "a.docx").paragraphs)
        return ["5 personas" in text, "Encuestas" in sheets], ["sigue abierta" in str(each) for each in said]

    with only_copy(party.folder):
        assert commands() == ([False, False], [True, True])
    assert commands() == ([True, True], [False, False])


def test_sending_the_report_while_the_first_few_answer_asks_first(party):
    ana, beto, *_others = to_the_last_poll(party)
    answer(party, ana, 4, 4, 4, 4)
    party.press("report")
    assert "sin la última encuesta" in str(party.tv.step)
    party.press("confirm")
    assert party.tv.step.name == "sending" and asked(party, beto)


def test_a_poll_follows_its_save_to_another_name(party):
    ana, beto, *_others = to_the_last_poll(party)
    answer(party, ana, 4, 4, 4, 4)
    workshop, keys = party.workshops.today, party.computer.network.ballot_keys.values()
    with party.lock:
        workshop.rename_game(workshop.last_games[0], "game-0009.sqlite")
        assert sum(workshop.polls.has_answered("after", key) for key in keys) == 1
    assert (asked(party, ana), asked(party, beto)) == (False, True)


def test_a_players_copy_stays_through_the_groups_next_game(party):
    (ana,) = come_in(party, 1)
    party.begin().play(c.EndGame())
    party.debrief()
    assert (ana.look() and ana.act("text", "Ceder primero"), party.tap(ana, "accept")) == ("done", "done")
    party.begin().card(c.PlayReto(), 1)
    assert (party.tap(ana, "read"), party.shows(ana)) == ("done", "reading")
    assert "Ceder primero" in str(ana.view)
    party.play(c.EndGame())
    assert party.shows(ana) == "own-closing" and "read" in ana.parts
    party.debrief()
    assert (party.tap(ana, "read"), party.shows(ana)) == ("done", "reading")
    assert "Cómo" in str(ana.view) and "Ceder primero" not in str(ana.view)


def test_the_words_can_change_until_someone_answers_them(party):
    ana, *_others = come_in(party)
    for part in ("new", "continue", "details", "polls", "question:prediction"):
        party.press(part)
    party.press("text", "¿Cooperará <b>Ventas</b>?")
    party.press("accept")
    assert "¿Cooperará <b>Ventas</b>?" in str(party.shows(ana) and ana.view)
    answer(party, ana, 1, 1, 1, 1)
    party.press("question:trust")
    assert party.tv.step.name == "polls" and "no se puede cambiar" in party.tv.notice.text
    party.press("erase")
    party.press("confirm")
    assert asked(party, ana) and "Ventas" in str(ana.view)


def test_a_new_group_starts_clean_and_delete_removes_it_all(party):
    phones = come_in(party, 5)
    for phone in phones:
        answer(party, phone, 1, 1, 1, 1)
    party.begin().play(c.EndGame())
    for part in ("menu", "home", "confirm", "new-group"):
        party.press(part)
    for phone, name in zip(phones, NAMES, strict=False):
        assert party.shows(phone) == "join" and "report" not in phone.parts
        assert (phone.act("name", name), phone.act("join")) == ("done", "done")
    assert asked(party, phones[0]) and "prediction" not in str(on_disk(party)["register"])
    assert "prediction" in str(on_disk(party)["past"])
    for part in ("past", "game:", "delete", "delete"):
        party.press(part)
    party.frame()
    assert [
        path for path in party.folder.rglob("*") if path.is_file() and b"prediction" in path.read_bytes()
    ] == []


def say(party, phone, text):
    assert (party.tap(phone, "write"), phone.act("text", text), party.tap(phone, "accept")) == ("done",) * 3


def test_o2_only_chosen_lines_reach_the_tv_and_the_players_copy_which_reads_as_a_page(party):
    ana, beto, remote = party.begin().phone("Ana"), party.phone("Beto"), party.remote()
    with party.lock:
        party.game.table.mark("Beto acapara")
    party.play(c.EndGame())
    party.debrief("cooperation")
    say(party, ana, "Nadie <b>preguntó</b>")
    say(party, ana, "Una grosería")
    assert (party.tap(beto, "write"), party.tap(remote, "show:0")) == ("done", "done")
    party.press("remarks")
    assert "grosería" not in str(party.tv)
    party.press("back")
    party.press("next")
    assert party.tv.step.name == "debrief-said" and re.findall(
        "preguntó|grosería", party.tv.step.body[0].words
    ) == ["preguntó"]
    party.debrief()
    party.shows(beto)
    assert (beto.act("text", "Tardé en escribir"), party.tap(beto, "accept")) == ("done", "done")
    assert saved(party).remarks == (
        Remark("cooperation", "Nadie <b>preguntó</b>", shown=True),
        Remark("cooperation", "Una grosería"),
        Remark("cooperation", "Tardé en escribir"),
    )
    assert (beto.act("text", "Ceder"), party.tap(beto, "accept")) == ("done", "done")
    assert party.tv.step.name == "debrief-poll", "a slide that comes in before it does not move it"

    party.tap(remote, "report", "read")
    assert party.shows(remote) == "reading" and party.tv.step.name == "curtain"
    assert all(text in str(remote.view) for text in ("grosería", "Beto acapara"))
    party.tap(remote, "back", "back", "home", "confirm")
    assert (party.shows(ana), party.tap(ana, "report")) == ("lobby", "file")
    pdf = " ".join(page.extract_text() for page in PdfReader(io.BytesIO(ana.download())).pages)
    assert (party.tap(ana, "read"), party.shows(ana)) == ("done", "reading")
    for copy in (pdf, str(ana.view)):
        assert re.findall("<b>preguntó</b>|grosería|acapara|Ceder", copy) == ["<b>preguntó</b>", "Ceder"]


def test_a_traveller_reports_by_name_and_a_phone_sends_three_lines_a_slide(party):
    ana, beto = party.begin().phone("Ana"), party.phone("Beto")
    to_the_gate(party)
    party.play(c.Cross(), c.EndGame())
    party.debrief("watchers")
    assert (party.shows(ana), party.shows(beto)) == ("own-closing", "own-question")
    for n in range(3):
        say(party, beto, f"Vi {n}")
    assert "write" not in beto.parts
    assert {(line.about, line.player) for line in saved(party).remarks} == {("watchers", 1)}
