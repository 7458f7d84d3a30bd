import dataclasses
import errno
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.kit import Settings, buzzers_for, load_settings, save_settings

pytestmark = pytest.mark.usefixtures("english")

SAMPLE = Path(__file__).with_name("settings-format-1.toml").read_text("utf-8")
LIBRARY = Settings(
    language="en",
    muted=True,
    edition="/home/ana/edición 2027",
    pins=(17, 22, 5, 6),
    lamp_pins=(12, 13, 23, 27),
    keys=("A", "L", "SPACE", "KP_0"),
    serial_port="COM3",
    assignments=("gpio:2", "", "joystick:03000000790000000600000010010000:1:9", "serial:0"),
    tray=(0.125, 0.25, 0.75, 0.625),
)
VENUE = Settings(
    screen=2,
    margin=3.5,
    camera="HD Webcam C270",
    sound_output="HDMI 0",
    phones=True,
    phones_address="192.168.1.20",
    phones_buzz_only=True,
    keep_corrections=True,
)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "settings.toml"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_format_1_is_read_however_an_editor_saved_it(file, encoding, newline):
    file.write_text(SAMPLE, encoding, newline=newline)
    assert load_settings(file.parent) == (LIBRARY, [])


def test_one_letter_with_a_tilde_in_notepads_old_encoding_is_read(file):
    file.write_text('edition = "año"\n', "cp1252", newline="\r\n")
    assert load_settings(file.parent) == (Settings(edition="año"), [])


def test_no_break_spaces_from_a_web_page_are_spaces(file):
    file.write_text(SAMPLE.replace(" = ", "\xa0=\xa0"), "utf-8")
    assert load_settings(file.parent) == (LIBRARY, [])


def test_no_file_means_the_defaults_and_loading_makes_none(tmp_path):
    assert load_settings(tmp_path / "new") == (Settings(), [])
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "settings", [Settings(), LIBRARY, VENUE, Settings(edition='C:\\"a"\\n', pins=(), lamp_pins=())]
)
def test_a_new_file_explains_itself_and_reads_back(tmp_path, settings):
    assert save_settings(tmp_path / "new", settings) == []
    assert load_settings(tmp_path / "new") == (settings, [])
    assert "# true or false\nmuted = " in (tmp_path / "new/settings.toml").read_text("utf-8")


def test_saving_changes_only_the_changed_values(file):
    file.write_text(SAMPLE, "utf-8")
    save_settings(file.parent, dataclasses.replace(LIBRARY, muted=False, tray=None))
    expected = SAMPLE.replace("true", "false").replace("[0.125, 0.25, 0.75, 0.625]", "[]")
    assert file.read_text("utf-8") == expected


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        (b"", None, "empty"),
        (SAMPLE.encode()[: SAMPLE.index("22, 5")], 7, "not valid TOML"),
        (b"\0" * 400, None, "is damaged"),
        (SAMPLE.encode() + b"\0" * 400, None, "is damaged"),
        (SAMPLE.replace('"en"', "“en”").encode(), 4, "not valid TOML"),
        (SAMPLE.encode() + b"muted = false\n", 13, "given twice"),
        (b'{"muted": true}', 1, "not valid TOML"),
        (b"\x89PNG\r\n\x1a\n\x81\x8d", None, "is damaged"),
        (b"pins = " + b"[" * 5000, 1, "not valid TOML"),
        (b'# Hello\n[project]\nname = "x"\n', None, "not the companion's"),
        (b'format = "one"\nmuted = true', 1, "format = 1"),
        (b"muted" + b".a" * 20_000 + b" = 1", 1, "far too long"),
        (b"\nscreen = 0x" + b"f" * 9000, 2, "far too long"),
        (b"#" * 70_000, None, "larger than 64 KiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_K17_a_damaged_file_names_its_line_falls_back_and_is_kept(file, content, line, cause):
    file.write_bytes(content)
    settings, [notice] = load_settings(file.parent)
    assert settings == Settings() and cause in notice
    assert (f"settings.toml, line {line}: " if line else "settings.toml: ") in notice
    assert save_settings(file.parent, settings) == [] and file.read_bytes() == content

    file.with_name("settings.damaged-1.toml").write_text("an earlier one")
    [notice] = save_settings(file.parent, LIBRARY)
    assert "settings.damaged-2.toml" in notice
    assert file.with_name("settings.damaged-2.toml").read_bytes() == content
    assert load_settings(file.parent) == (LIBRARY, [])


def test_a_newer_file_is_never_touched(file):
    file.write_text(newer := SAMPLE.replace("format = 1", "format = 2"), "utf-8")
    settings, [notice] = load_settings(file.parent)
    assert settings == Settings() and "line 2: It is in format 2, from a newer" in notice
    assert save_settings(file.parent, LIBRARY) == [notice]
    assert file.read_text("utf-8") == newer


@pytest.mark.parametrize(
    "line",
    [
        'language = "fr"',
        'muted = "yes"',
        "edition = 3",
        "pins = [5, 6, 16]",
        "pins = [5, 5, 6, 16]",
        "pins = [29, 31, 36, 37]",
        "pins = [true, 6, 16, 26]",
        "lamp_pins = 4",
        'keys = ["Q", "q", "Z", "M"]',
        'keys = ["Q", "P", "Z", "ESCAPE"]',
        'assignments = ["gpio:4", "", "", ""]',
        'assignments = ["gpio:1", "gpio:1", "", ""]',
        "tray = [0, 0, nan, 1]",
        "tray = [0.5, 0, 0.25, 1]",
        "tray = [0, 0, 640, 480]",
        "screen = -1",
        "screen = true",
        "margin = 16",
        "margin = nan",
        "phones = 1",
    ],
)
def test_a_bad_value_names_its_line_and_spares_the_rest(file, line):
    file.write_text(f'# Ours\nserial_port = "off"\n\n{line}\n')
    settings, [notice] = load_settings(file.parent)
    assert settings == Settings(serial_port="off")
    assert f"line 4: «{line.split()[0]}» must be " in notice


def test_a_bad_line_stays_until_its_own_setting_is_saved_and_then_has_a_copy(file):
    file.write_text('muted = "yes"\nlanguaje = "en"\n')
    assert (
        "line 2: The name «languaje» means nothing here; perhaps it should be «language»"
        in load_settings(file.parent)[1][1]
    )
    assert save_settings(file.parent, Settings(edition="x")) == []
    before = file.read_text()
    assert before == 'muted = "yes"\nlanguaje = "en"\nedition = "x"\n'
    assert save_settings(file.parent, Settings(edition="x", muted=True))
    assert file.with_name("settings.damaged-1.toml").read_text() == before


def test_a_name_in_other_letters_is_read_and_saved_in_its_place(file):
    file.write_text("Muted = true\n")
    assert load_settings(file.parent) == (Settings(muted=True), [])
    assert save_settings(file.parent, Settings()) == [] and file.read_text() == "Muted = false\n"


def test_a_lamp_is_never_driven_on_a_buttons_pin(file):
    file.write_text("pins = [23, 6, 16, 26]")
    settings, [notice] = load_settings(file.parent)
    assert (settings.pins, settings.lamp_pins) == ((23, 6, 16, 26), ()) and "line 1: GPIO 23" in notice


def test_a_folder_in_the_files_place_is_left_alone(file):
    file.mkdir()
    assert save_settings(file.parent, LIBRARY) == load_settings(file.parent)[1] != []


def test_a_full_disk_is_a_notice_and_spares_the_old_file(file, monkeypatch):
    def fsync(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    file.write_text(SAMPLE, "utf-8")
    monkeypatch.setattr("os.fsync", fsync)
    [notice] = save_settings(file.parent, Settings())
    assert "No space left" in notice and load_settings(file.parent) == (LIBRARY, [])


def test_the_panel_is_built_from_the_settings():
    buzzers = buzzers_for(LIBRARY)
    assert (buzzers.key_names, buzzers.assignments) == (LIBRARY.keys, LIBRARY.assignments)


@given(st.integers(0, len(SAMPLE)), st.integers(0, 30), st.text("[]=\"'.,#\n 1x\0", max_size=5))
def test_any_slip_of_the_hand_loads_and_can_be_saved_over(at, cut, typed):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "settings.toml").write_text(SAMPLE[:at] + typed + SAMPLE[at + cut :], "utf-8")
        settings, _notices = load_settings(folder)
        buzzers_for(settings)
        wanted = dataclasses.replace(settings, edition="another", tray=(0, 0, 1, 0.5))
        notices = save_settings(folder, wanted)
        assert load_settings(folder)[0] == wanted or "newer" in notices[0]
