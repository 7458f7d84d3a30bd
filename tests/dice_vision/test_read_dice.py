import json
import struct
import zlib
from collections import Counter

import cv2
import numpy as np
import pytest
from PIL import Image

from tests.dice_vision.trays import (
    EMPTY,
    PAIR,
    PAIR_AGAIN,
    arm_passing,
    rolling,
    save,
    tray,
    with_arm,
    write_video,
)

PICTURE = tray(PAIR)
GREY = cv2.cvtColor(PICTURE, cv2.COLOR_BGR2GRAY)


@pytest.fixture
def photo(tmp_path):
    return save(tmp_path / "año.png", PICTURE)


def records(out):
    return [json.loads(line) for line in out.splitlines()]


def assert_shows_the_pair(record, zoom=1):
    assert (record["confident"], record["reason"]) == (True, None)
    assert [(die["value"], die["x"] / zoom, die["y"] / zoom) for die in record["dice"]] == [
        (value, pytest.approx(x, abs=6), pytest.approx(y, abs=6)) for _colour, value, x, y in PAIR
    ]


def test_json_and_plain_lines(cli, photo):
    status, out, err = cli("read-dice", "--json", photo)
    (record,) = records(out)
    assert (status, err, record["image"]) == (0, "", str(photo))
    assert set(record) == {"image", "confident", "reason", "ms", "dice"}
    assert Counter(die["colour"] for die in record["dice"]) == {"red": 2}
    assert_shows_the_pair(record)
    assert cli("read-dice", photo)[1] == f"{photo}: 2 dados rojos (3 5).\n"


@pytest.mark.parametrize(
    ("name", "pixels"),
    [
        ("plain.jpg", PICTURE),
        ("plain.webp", PICTURE),
        ("grey.png", GREY),
        ("alpha.png", cv2.cvtColor(PICTURE, cv2.COLOR_BGR2BGRA)),
        ("deep.png", PICTURE.astype(np.uint16) * 257),
        ("deep-grey.png", GREY.astype(np.uint16) * 257),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_photo_formats(cli, tmp_path, name, pixels):
    save(tmp_path / name, pixels)
    assert_shows_the_pair(*records(cli("read-dice", "--json", tmp_path / name)[1]))


def test_a_photo_turned_by_exif(cli, tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(np.rot90(PICTURE[..., ::-1])).save(tmp_path / "turned.jpg", exif=exif, quality=92)
    assert_shows_the_pair(*records(cli("read-dice", "--json", tmp_path / "turned.jpg")[1]))


def test_a_photo_of_48_megapixels(cli, tmp_path):
    save(tmp_path / "big.jpg", cv2.resize(PICTURE[:, :720], (8000, 6000)))
    assert_shows_the_pair(*records(cli("read-dice", "--json", tmp_path / "big.jpg")[1]), zoom=6000 / 540)


def _png_claiming(side):
    """A header and no pixels: a reader that tried to load it would call it damaged."""

    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0))
        + chunk(b"IDAT")
    )


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (None, "There is no file"),
        (b"", "no picture or video"),
        (b"Some notes.\n" * 500, "no picture or video"),
        (cv2.imencode(".jpg", PICTURE)[1].tobytes()[:5000], "damaged"),
        (b"\0\0\0\x18ftypmp42" + bytes(200), "damaged"),
        (_png_claiming(11_000), "more than 110 megapixels"),
        (_png_claiming(90_000), "more than 110 megapixels"),
        (b"YUV4MPEG2 W9000 H9000 F25:1 Ip A1:1 C420\nFRAME\n", "more than 36 megapixels"),
    ],
    ids=["missing", "empty", "text", "cut photo", "cut video", "large", "huge", "huge video"],
)
def test_a_bad_file_gets_one_sentence_and_the_others_are_still_read(cli, tmp_path, photo, content, complaint):
    bad = tmp_path / "bad.txt"
    if content is not None:
        bad.write_bytes(content)
    status, out, err = cli("read-dice", "--json", "--lang", "en", bad, photo)
    assert (status, len(err.splitlines())) == (2, 1)
    assert complaint in err
    assert_shows_the_pair(*records(out))


def test_annotate_marks_the_dice_and_overwrites_nothing(cli, photo, tmp_path):
    before = photo.read_bytes()
    assert cli("read-dice", "--annotate", tmp_path, photo, photo)[0] == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["año-dice-2.jpg", "año-dice.jpg", "año.png"]
    assert photo.read_bytes() == before
    marked = cv2.absdiff(np.asarray(Image.open(tmp_path / "año-dice.jpg"))[..., ::-1].copy(), PICTURE) > 80
    assert marked[150:250, 250:350].any()
    assert not marked[:, 620:].any()
    assert cli("read-dice", "--annotate", photo, photo)[0] == 2


def test_a_video_gives_one_line_for_each_throw(cli, tmp_path):
    again = tray(PAIR_AGAIN)
    frames = [
        *[EMPTY] * 6,
        *rolling(),
        *[PICTURE] * 8,  # from frame 10
        *arm_passing(PICTURE),
        *[with_arm(PICTURE, 300)] * 8,
        *[PICTURE // 2] * 8,
        *rolling(),
        *[again] * 8,  # from frame 49
        *[EMPTY] * 8,
        *rolling(),
        *[again] * 8,  # from frame 69
    ]
    status, out, _err = cli("read-dice", "--json", write_video(tmp_path / "throws.avi", frames))
    throws = records(out)
    assert status == 0
    assert [sorted(die["value"] for die in throw["dice"]) for throw in throws] == [[3, 5]] * 3
    assert all(throw["confident"] for throw in throws)
    assert all(
        0 < throw["at_s"] - first / 15 <= 0.5 for throw, first in zip(throws, (10, 49, 69), strict=True)
    )


def test_a_throw_whose_last_die_stops_late_is_one_throw(cli, tmp_path):
    late = [cv2.blur(tray([("blue", 1, 150 + 50 * n, 460)]), (35, 35)) for n in range(12)]
    spinning = [np.vstack([PICTURE[:390], frame[390:]]) for frame in late]
    frames = [*[EMPTY] * 6, *rolling(), *spinning, *[tray([*PAIR, ("blue", 4, 760, 460)])] * 8]
    throws = records(cli("read-dice", "--json", write_video(tmp_path / "late.avi", frames))[1])
    assert [sorted(die["value"] for die in throw["dice"]) for throw in throws] == [[3, 4, 5]]


@pytest.mark.parametrize(("count", "confident"), [(1, False), (2, True), (3, False)])
def test_with_a_count_only_that_many_dice_are_confident(cli, photo, count, confident):
    (record,) = records(cli("read-dice", "--json", "--count", count, photo)[1])
    assert (record["confident"], [die["value"] for die in record["dice"]]) == (confident, [3, 5])
    assert record["reason"] == (None if confident else f"Se ven 2 dados, no {count}.")


@pytest.mark.parametrize("count", [0, -2, "dos", "2.5", ""])
def test_a_count_that_is_no_number_of_dice_is_refused(cli, photo, count):
    status, out, err = cli("read-dice", "--count", count, photo)
    assert (status, out) == (2, "") and "--count" in err
