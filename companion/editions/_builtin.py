"""The edition that comes with the companion."""

import csv
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from companion.engine import (
    Clocks,
    Coperacha,
    Desafio,
    Edition,
    FamilyCard,
    Highway,
    Reto,
    Share,
    Square,
    Tile,
    Tokens,
)

FOLDER = Path(__file__).parent / "builtin"


def _rows(kind: str, code: str) -> list[dict[str, str]]:
    with (FOLDER / f"{kind}.csv").open(encoding="utf-8", newline="") as file:
        return [{k.removesuffix(f".{code}"): v for k, v in row.items()} for row in csv.DictReader(file)]


def _edition(data: dict[str, Any], code: str, *translations: Edition) -> Edition:
    def text(value: str | dict[str, str]) -> str:
        return value if isinstance(value, str) else value[code]

    def share(row: dict[str, str]) -> Share:
        return Share(*map(int, row["share"].split("/")))

    road, clocks, names = data["highway"], data["clocks"], [text(t["name"]) for t in data["tiles"]]
    return Edition(
        text(data["name"]),
        code,
        tuple(
            FamilyCard(text(f["name"]), f["colour"], Tokens(**f["tokens"]), text(f["description"]))
            for f in data["families"]
        ),
        tuple(
            Tile(
                text(t["name"]),
                t["kind"],
                Tokens(**t["price"]),
                t.get("points", 0),
                t.get("needs_rooms", 0),
                tuple(map(names.index, t.get("needs", ()))),
            )
            for t in data["tiles"]
        ),
        Highway(
            tuple(
                Square(Tokens(**road["tokens"].get(str(n), {})), n in road["shortcuts"])
                for n in range(road["gate"] + 1)
            ),
            tuple(road["red_zone"]),
        ),
        (data["cataclysm"]["earliest_card"], data["cataclysm"]["latest_card"]),
        Clocks(
            clocks["game_minutes"] * 60,
            *(clocks[f"{k}_seconds"] for k in ("turn", "answer", "claim", "reto")),
        ),
        tuple(
            Desafio(r["id"], r["question"], tuple(r[k] for k in "abcd"), "ABCD".index(r["answer"]))
            for r in _rows("desafio", code)
        ),
        tuple(
            Reto(
                r["id"],
                r["text"],
                share(r),
                r["needs_partner"] == "yes",
                int(r["seconds"] or 0) or None,
                r["secret"],
                r["solution"],
            )
            for r in _rows("reto", code)
        ),
        tuple(
            Coperacha(r["id"], r["project"], int(r["contribution"]), share(r))
            for r in _rows("coperacha", code)
        ),
        text(data["notice"]),
        translations,
    )


@cache
def builtin_edition() -> Edition:
    """The Spanish edition, with the English one in its `translations`."""
    data = tomllib.loads((FOLDER / "edition.toml").read_text(encoding="utf-8"))
    return _edition(data, "es", _edition(data, "en"))
