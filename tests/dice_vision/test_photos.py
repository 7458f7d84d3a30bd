"""A phone's photo of a throw, what is sure in a doubted throw, and the corrections that are kept."""

import io
import json
import subprocess
import sys
from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import Image

from companion._errors import CompanionError
from companion._i18n import speaking
from companion.dice_vision import (
    Die,
    PhotoReader,
    Reading,
    Throw,
    _corrections,
    keep_correction,
)
from companion.dice_vision._uploads import MAX_PHOTO_BYTES
from tests.dice_vision.trays import EMPTY, PAIR, PAIR_AGAIN, WHOLE_BOX, expected, faces, save, tray

pytestmark = pytest.mark.usefixtures("english")

TWO_RED = {"red": 2}


def jpeg(picture):
    return cv2.imencode(".jpg", picture)[1].tobytes()


def test_a_photo_as_a_phone_takes_it_is_a_throw():
    exif, file = Image.Exif(), io.BytesIO()
    exif[0x0112] = 6
    Image.fromarray(np.rot90(cv2.resize(tray(PAIR), (4032, 2268))[..., ::-1])).save(file, "JPEG", exif=exif)
    throw = PhotoReader().read(file.getvalue(), 7, TWO_RED)
    assert (throw.ticket, throw.accepted, throw.problem) == (7, True, None)
    assert throw.picture.shape == (1134, 2016, 3)
    assert [(die.value, round(die.x / 21)) for die in throw.reading.dice] == [(3, 30), (5, 52)]


@pytest.mark.parametrize(
    ("dice", "problem"),
    [
        ([], "No dice are in sight"),
        (PAIR[:1], "1 red die is missing"),
        ([("red", 3, 10, 200), PAIR[1]], "cut"),
    ],
)
def test_a_photo_is_checked_like_any_throw(dice, problem):
    throw = PhotoReader().read(jpeg(tray(dice)), 7, TWO_RED)
    assert not throw.accepted
    assert problem in str(throw.problem)


@pytest.mark.parametrize(("mode", "kind"), [("CMYK", "JPEG"), ("P", "PNG"), ("LA", "PNG"), ("F", "TIFF")])
def test_a_photo_in_another_colour_model_is_read(mode, kind):
    file = io.BytesIO()
    Image.fromarray(tray(PAIR)[..., ::-1]).convert(mode).save(file, kind)
    assert [die.value for die in PhotoReader().read(file.getvalue(), 7, TWO_RED).reading.dice] == [3, 5]


def test_a_problem_is_worded_for_whoever_reads_it():
    throw = PhotoReader().read(jpeg(tray(PAIR[:1])), 7, TWO_RED)
    with speaking("es"):
        assert str(throw.problem) == "Falta 1 dado rojo."
    assert str(throw.problem) == "1 red die is missing."


def test_one_photo_sent_twice_is_one_throw():
    photos = PhotoReader()
    sent = enumerate((PAIR, PAIR, PAIR_AGAIN))
    throws = [photos.read(jpeg(tray(dice)), ticket, TWO_RED) for ticket, dice in sent]
    assert [throw.accepted for throw in throws] == [True, False, True]
    assert "already used" in str(throws[1].problem)
    assert throws[1].sure_faces() is None


def test_the_opening_photo_teaches_the_colours_but_not_the_distance():
    photos, pair = PhotoReader(), [("blue", 2, 300, 200), ("blue", 6, 400, 260)]
    wanted = dict.fromkeys(("yellow", "red", "white", "blue"), 8)
    assert photos.read(jpeg(tray(WHOLE_BOX, blue=(170, 50, 120))), 1, wanted).accepted
    close = cv2.resize(tray(pair, blue=(170, 50, 120))[140:320, 200:520], None, fx=3, fy=3)
    assert faces(photos.read(jpeg(close), 2, {"blue": 2}).reading.dice) == expected(pair)


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"", "damaged"),
        (b"\0\0\0\x18ftypheic" + bytes(99), "JPEG"),
        (jpeg(EMPTY)[:4000], "damaged"),
        (b"P5 11000 11000 255\n", "too large"),
        (jpeg(EMPTY).ljust(MAX_PHOTO_BYTES + 1), "too large"),
    ],
    ids=["empty", "heic", "cut", "pixels", "bytes"],
)
def test_a_bad_upload_gets_one_sentence(data, complaint):
    with pytest.raises(CompanionError, match=complaint):
        PhotoReader().read(data, 1, TWO_RED)


def _under_a_cap(megabytes, path):
    script = (
        f"import resource, runpy; resource.setrlimit(resource.RLIMIT_AS, ({megabytes} << 20,) * 2);"
        "runpy.run_module('companion', run_name='__main__')"
    )
    command = [sys.executable, "-c", script, "read-dice", "--lang", "en", str(path)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return done.stdout + done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory that the system enforces")
def test_100_megapixels_under_a_1_gb_cap_are_read_or_too_large(tmp_path):
    grey = cv2.resize(cv2.cvtColor(tray(PAIR), cv2.COLOR_BGR2GRAY), (13_333, 7_500))
    save(tmp_path / "huge.jpg", cv2.merge([grey] * 3))
    assert "(3 5)" in _under_a_cap(1024, tmp_path / "huge.jpg")
    (tmp_path / "huge.ppm").write_bytes(b"P6 13333 7500 255\n" + bytes(1000))
    assert "too large" in _under_a_cap(1024, tmp_path / "huge.ppm")


def thrown(*dice, hand=False, picture=EMPTY):
    read = tuple(
        Die(value, colour, 100.0 * n, 50, 40, doubt) for n, (colour, value, doubt) in enumerate(dice)
    )
    return Throw(1, 0, Reading(read, False, "", 0, hand), picture, False, "", {"red": 2, "blue": 1})


SURE = [("red", 6, None), ("blue", 2, None)]


@pytest.mark.parametrize("doubt", ["cocked", "cut", "blurred", "unclear"])
def test_a_doubted_die_has_no_value_and_leaves_the_others_sure(doubt):
    assert thrown(*SURE, ("red", 4, doubt)).sure_faces() == {"red": [6, None], "blue": [2]}


@pytest.mark.parametrize(
    "throw",
    [
        *(thrown(*SURE, ("red", 4, doubt)) for doubt in ("stacked", "covered", "unthrown")),
        thrown(*SURE, ("red", 4, None), hand=True),
        thrown(*SURE),
        thrown(*SURE, ("white", 4, "unclear")),
        thrown(*SURE, ("red", 4, None), ("red", 1, "unclear")),
    ],
)
def test_nothing_is_sure_if_a_die_may_be_hidden_or_of_another_colour(throw):
    assert throw.sure_faces() is None


def test_a_correction_keeps_the_picture_and_the_last_values_given(tmp_path):
    throw = thrown(*SURE, ("red", 4, "unclear"), picture=tray(PAIR))
    for value in (3, 5):
        assert keep_correction(tmp_path, throw, {"red": [6, value], "blue": [2]})
    picture, record = sorted((tmp_path / "corrections").iterdir())
    assert cv2.absdiff(cv2.imdecode(np.fromfile(picture, np.uint8), 1), throw.picture).mean() < 3
    kept = json.loads(record.read_bytes())
    assert kept["right"] == {"red": [5, 6], "blue": [2]}
    assert kept["read"][2] == {"value": 4, "colour": "red", "x": 200, "y": 50, "size": 40, "doubt": "unclear"}


@pytest.mark.parametrize(("cap", "limit"), [("MAX_KEPT", 3), ("MAX_BYTES", 3000)])
def test_the_oldest_corrections_go_at_the_cap_and_other_files_stay(tmp_path, monkeypatch, cap, limit):
    monkeypatch.setattr(_corrections, cap, limit)
    folder = tmp_path / "corrections"
    folder.mkdir()
    (folder / "mine.jpg").write_bytes(bytes(5000))
    for value in range(1, 7):
        throw = replace(thrown(*SURE), picture=np.full((16, 16, 3), 30 * value, np.uint8))
        keep_correction(tmp_path, throw, {"red": [value]})
    kept = [json.loads(path.read_bytes())["right"]["red"] for path in sorted(folder.glob("*.json"))]
    assert kept == [[4], [5], [6]]
    assert len(list(folder.glob("*.jpg"))) == 4


def test_a_disk_that_refuses_a_correction_stops_nothing(tmp_path):
    (tmp_path / "corrections").touch()
    assert not keep_correction(tmp_path, thrown(*SURE), {"red": [1]})
