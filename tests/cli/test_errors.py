"""Bad input gets one sentence and exit 2."""

import os
import subprocess
import sys

import filelock
import pytest


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--colour"], "--colour"),
        (["dance"], "dance"),
        (["demo", "--players", "6"], "6"),
        (["demo", "--players", "17"], "17"),
        (["demo", "--tables", "3"], "--phones"),
        (["demo", "--tables", "3", "--players", "20", "--phones"], "--tables"),
        (["demo", "--players", "97", "--phones"], "--players"),
        (["demo", "--players", "many"], "--players"),
        (["demo", "--speed", "0"], "--speed"),
        (["demo", "--speed", "nan"], "--speed"),
        (["demo", "--size", "big"], "--size"),
        (["demo", "--size", "99999x10"], "--size"),
        (["demo", "--lang", "fr"], "--lang"),
        (["demo", "--edition", "nowhere"], "nowhere"),
        (["demo", "--data-dir", "file/below"], "below"),
        (["--edition", "nowhere"], "nowhere"),
        (["--camera", "nothing.mp4"], "nothing.mp4"),
        (["replay"], "SAVE"),
        (["replay", "nothing.sqlite"], "nothing.sqlite"),
        (["replay", "file", "--json"], "file"),
        (["replay", "."], "."),
    ],
)
def test_one_sentence_names_the_cause(arguments, cause, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "file").write_text("not a save")
    status, out, err = cli(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_errors_speak_spanish_unless_english_is_asked_for(cli):
    assert cli("--colour")[2].startswith("No existe la opción")
    assert cli("--lang", "en", "--colour")[2].startswith("There is no option")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a screen")
def test_with_no_screen_it_points_to_the_demo(tmp_path):
    env = {**os.environ, "SDL_VIDEODRIVER": "x11", "DISPLAY": ""}
    done = subprocess.run(
        [sys.executable, "-m", "companion", "--camera", "off", "--data-dir", tmp_path],
        env=env,
        capture_output=True,
        timeout=60,
    )
    assert (done.returncode, done.stdout, done.stderr.count(b"\n")) == (2, b"", 1)
    assert b"demo" in done.stderr


def test_a_second_copy_is_turned_away(cli, tmp_path):
    with filelock.FileLock(tmp_path / "companion.lock"):
        done = subprocess.run(
            [sys.executable, "-m", "companion", "--lang", "en", "--camera", "off", "--data-dir", tmp_path],
            capture_output=True,
            text=True,
            timeout=60,
        )
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "already open" in done.stderr and "--" not in done.stderr


@pytest.mark.parametrize("command", [[], ["demo"], ["edition"], ["edition", "import"], ["compare"]])
def test_help_has_no_line_in_common_between_spanish_and_english(command, cli):
    pages = [cli(*command, "--help", "--lang", language) for language in ("es", "en")]
    assert [(status, page.split()[0]) for status, page, _err in pages] == [(0, "Uso:"), (0, "Usage:")]
    spanish, english = (
        {line for line in page.splitlines() if " " in line.strip()[-12:]} for _, page, _ in pages
    )
    assert {line for line in spanish & english if not line.lstrip().startswith("--")} == set()
