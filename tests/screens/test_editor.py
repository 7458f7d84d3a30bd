"""Typing in the values of a box, through views and offers."""

import errno
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from companion.editions import BUILTIN_EDITIONS, builtin_edition, limits, write_edition
from companion.engine import Square, Tokens
from companion.ui import FACILITATOR, Viewer
from tests.screens.pages import Pages, refuse_writes, saved

OWN = len(BUILTIN_EDITIONS)  # the row of the first edition of the user's


@pytest.fixture
def start(tmp_path, english):
    """Runs the program, again and again in one folder."""
    return lambda: Pages(tmp_path)


@pytest.fixture
def editor(start):
    """On the editor's first page, with a new copy of the built-in edition."""
    room = start()
    room.take("editions new")
    return room


@pytest.fixture
def teachers(tmp_path):
    """The folder of an edition with questions of its own."""
    edition, folder = builtin_edition("casa").in_language("en"), tmp_path / "editions" / "teacher"
    card = replace(edition.desafio[0], question="Is this mine?")
    write_edition(replace(edition, name="Class 3B", notice="By me.", desafio=(card,)), folder)
    return folder


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def reopened(start):
    """The draft that the next run of the program finds, saved as it stands."""
    room = start()
    room.take("editions draft save")
    assert room.part("draft") is None
    return saved(room)[0]


def test_every_value_is_set_from_the_remote(editor):
    def take(path):
        editor.take(path, FACILITATOR)

    def put(**fields):
        for part, value in fields.items():
            editor.put(part.replace("__", ":").replace("family_", "family-"), value, FACILITATOR)

    put(name="Caja de Toño ", decks=2)
    take("editor-families")
    put(family_name__0="Panaderos", colour__0=1, tokens__0=(12, 6, 6, 6, 0))
    take("back editor-tiles tile:0")
    put(name__0="Fogón", price__0=(7, 0, 0, 0, 0), points__0=2)
    take("half next needs:0 previous previous back new")
    put(kind__6=4, price__6=(0, 0, 0, 1, 0), rooms__6=1)
    take("back back editor-highway empty-highway confirm")
    put(gate=40, red__0=10, red__1=25, square=3)
    take("add:yellow add:yellow add:coltan next-square shortcut next-square add:red erase")
    assert "Square 4: Regreso al Bazar" in editor.words(FACILITATOR)
    take("back editor-clocks")
    put(game_s=60, cataclysm__0=9, cataclysm__1=70)
    take("back save")

    (edition,) = saved(editor)
    assert editor.computer.edition == edition
    assert (edition.name, edition.clocks.game_s, edition.cataclysm) == ("Caja de Toño", 3600, (9, 70))
    assert edition.desafio == () and "model-written" not in edition.notice
    assert [family.colour for family in edition.families] == ["red", "yellow", "white", "blue"]
    assert (edition.families[0].name, edition.families[0].tokens) == ("Panaderos", Tokens(12, 6, 6, 6, 0))
    first, second, new = (edition.tiles[n] for n in (0, 1, 6))
    assert (first.name, first.price, first.points, second.needs) == ("Fogón", Tokens(7), 2.5, (0,))
    assert (new.name, new.kind, new.needs_rooms) == ("Room 7", "extra", 1)
    assert (edition.highway.last, edition.highway.red_zone) == (40, (10, 25))
    assert {n: square for n, square in enumerate(edition.highway.squares) if square != Square()} == {
        3: Square(Tokens(2, 0, 0, 0, 1)),
        4: Square(shortcut=True),
    }


def test_u3_a_price_that_comes_late_is_not_set_on_the_next_tile(editor):
    editor.take("editor-tiles tile:0")
    seen = editor.step().id
    editor.take("next")
    before = editor.part("price:1")
    assert editor.post("price:0", (9, 9, 9, 9, 0), step_id=seen) == "late"
    assert editor.part("price:1") == before


def test_v1_an_edition_begun_on_an_english_phone_has_the_rooms_language(tmp_path):
    room = Pages(tmp_path)
    room.take("editions new save", Viewer("facilitator", "en"))
    (edition,) = saved(room)
    assert (edition.language, edition.name, edition.tiles[0].name) == ("es", "Mi caja", "Cocina")


def test_an_edition_that_cannot_be_played_says_why_and_is_not_saved(editor):
    editor.take("editor-tiles tile:0 remove-tile confirm back save")
    assert (editor.name, saved(editor)) == ("editor", [])
    assert "Nobody can build «Yate», as it needs 6 rooms" in editor.words()
    editor.take("editor-tiles new")
    editor.put("price:5", (1, 0, 0, 0, 0))
    editor.take("back back save")
    assert len(saved(editor)) == 1


def test_no_more_tiles_are_added_than_fit(editor):
    editor.take(
        "editor-tiles" + " new back" * (limits.MAX_TILES - len(editor.computer.edition.tiles)) + " new"
    )
    assert editor.name == "editor-tiles" and f"At most {limits.MAX_TILES} tiles fit" in editor.words()


def test_a_slip_in_the_last_square_loses_no_squares(editor):
    editor.take("editor-highway")
    editor.put("gate", 0)
    editor.put("gate", builtin_edition("casa").highway.last)
    editor.take("back save")
    assert saved(editor)[0].highway == builtin_edition("casa").highway


def test_going_all_the_way_out_loses_nothing(editor, start):
    editor.take("editor-families")
    editor.put("family-name:1", "Alfareros")
    editor.take("back back back")
    assert (editor.name, saved(editor)) == ("start", [])
    assert reopened(start).families[1].name == "Alfareros"
    assert not (editor.computer.data_dir / "editions" / "draft.json").exists()


@pytest.mark.parametrize("end", ["power cut", "window closed"])
def test_the_draft_outlives_the_program(editor, start, end):
    editor.take("editor-clocks")
    editor.computer.loop.lockstep = end == "power cut"
    editor.put("game_s", 45)
    if end == "window closed":
        editor.controller.close()
    assert reopened(start).clocks.game_s == 45 * 60


def test_the_draft_of_an_earlier_release_opens(tmp_path, start):
    (tmp_path / "editions").mkdir()
    shutil.copy(Path(__file__).with_name("draft-1.json"), tmp_path / "editions" / "draft.json")
    edition = reopened(start)
    assert (edition.name, edition.families[1].name, len(edition.desafio)) == ("Caja de Toño", "Alfareros", 1)


def test_a_draft_is_discarded_only_after_asking(editor):
    editor.put("name", "Mine")
    editor.take("back new")
    assert "«Mine» has not been saved" in editor.words()
    editor.take("back draft discard back")
    assert "Mine" in editor.words()
    editor.take("discard confirm")
    assert (editor.name, editor.part("draft")) == ("editions", None)


def test_an_untouched_copy_leaves_no_draft(editor):
    editor.take("editor-clocks back back")
    assert (editor.name, editor.part("draft")) == ("editions", None)


@pytest.mark.parametrize("junk", [b"", b"\xff\x00", b'{"format": 2}', b"[" * 100_000], ids=range(4))
def test_a_damaged_draft_is_passed_over(tmp_path, start, junk):
    (tmp_path / "editions").mkdir()
    (tmp_path / "editions" / "draft.json").write_bytes(junk)
    room = start()
    room.take("editions")
    assert (room.name, room.part("draft")) == ("editions", None)


@pytest.mark.parametrize(
    ("code", "why"), [(errno.ENOSPC, "disk is full"), (errno.EROFS, "cannot be written to")]
)
def test_a_disk_that_refuses_loses_nothing(editor, start, code, why):
    with pytest.MonkeyPatch.context() as patch:
        refuse_writes(patch, code)
        editor.put("name", "Mine")
        editor.wait()
        assert "lasts only until you quit" in editor.words()
        editor.take("save")
        assert why in editor.words()
        assert list(editor.computer.data_dir.glob("editions/*")) == []
        editor.take("confirm")
        assert (editor.name, editor.computer.edition.name) == ("start", "Mine")
    editor.take("editions draft back")
    assert reopened(start).name == "Mine"


def test_changing_an_edition_leaves_its_decks_and_keeps_its_old_values(start, teachers):
    before, room = files(teachers), start()
    room.take(f"editions change:{OWN} editor-clocks")
    room.put("game_s", 45)
    room.take(f"back back change:{OWN} save")  # Its own draft is gone on with, unasked.
    after = files(teachers)
    assert after.pop("edition.toml.bak") == before.pop("edition.toml") != after.pop("edition.toml")
    assert after == before
    assert [(edition.clocks.game_s, edition.notice) for edition in saved(room)] == [(45 * 60, "By me.")]


def test_a_full_disk_leaves_the_edition_being_changed_as_it_was(start, teachers, monkeypatch):
    before, room = files(teachers), start()
    room.take(f"editions change:{OWN}")
    room.put("name", "Class 4B")
    refuse_writes(monkeypatch, errno.ENOSPC)
    room.take("save")
    assert "disk is full" in room.words()
    assert files(teachers) == before


def test_changing_the_cards_sets_the_old_folder_aside(start, teachers):
    before, room = files(teachers), start()
    room.take(f"editions change:{OWN}")
    room.put("decks", 2)
    room.take("save")
    assert [edition.desafio for edition in saved(room)] == [()]
    assert files(teachers.parent / "replaced" / "teacher-1") == before


def test_choosing_an_edition_and_going_back_to_the_built_in_one(start, teachers):
    room = start()
    room.take(f"editions edition:{OWN}")
    assert (room.name, room.computer.settings.edition) == ("start", str(teachers))
    assert "By me." in room.words()
    for n, name in enumerate(BUILTIN_EDITIONS):
        room.take(f"editions edition:{n}")
        assert (room.computer.edition, room.computer.settings.edition) == (builtin_edition(name), name)


def test_a_broken_edition_shows_its_problems_and_is_not_chosen(start, teachers):
    toml, room = teachers / "edition.toml", start()
    toml.write_text(toml.read_text("utf-8").replace('kind = "yacht"', 'kind = "extra"'), "utf-8")
    room.take(f"editions edition:{OWN}")
    assert "0 Yates; give it exactly one" in room.words()
    assert room.computer.edition == builtin_edition("casa")


def test_u1_a_token_does_not_land_on_a_square_that_someone_else_has_just_moved_to(editor):
    editor.take("editor-highway")
    seen = editor.step(FACILITATOR).id

    def post(part, value=None):
        outcome = editor.controller.post(FACILITATOR, seen, part, value, follows=True)
        editor.wait()
        return outcome.result()

    assert (post("square", 2), post("add:red")) == ("done", "done")
    seen = editor.step(FACILITATOR).id
    editor.put("square", 3)
    assert post("add:red") == "late"
    assert "Square 3: nothing" in editor.words(FACILITATOR)
