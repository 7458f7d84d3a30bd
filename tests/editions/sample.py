"""The edition in `format_1`, written out value by value, and ways to edit a copy of its files."""

import csv
import io
from pathlib import Path

import openpyxl

from companion.editions import check_edition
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

FORMAT_1 = Path(__file__).parent / "format_1"
_SQUARES = {3: Square(Tokens(yellow=2)), 6: Square(shortcut=True), 10: Square(Tokens(red=1, blue=1), True)}

SAMPLE = Edition(
    name="Edición de prueba",
    language="es",
    notice="Cartas escritas por un modelo.",
    cataclysm=(5, 30),
    clocks=Clocks(2730, 100, 30, 8, 50),
    families=(
        FamilyCard("Panaderos", "red", Tokens(yellow=1, coltan=1), "Hornean de madrugada."),
        FamilyCard("Músicos", "yellow", Tokens(red=2)),
        FamilyCard("Pescadores", "blue"),
        FamilyCard("Albañiles", "white"),
    ),
    tiles=(
        Tile("Cocina", "room", Tokens(yellow=1, red=2), 1),
        Tile("Baño", "room", Tokens(white=3), 1),
        Tile("Taller", "workshop", Tokens(blue=4), 1.5, needs_rooms=1),
        Tile("Búnker", "bunker", Tokens(white=5), 1),
        Tile("Alberca", "extra", Tokens(blue=6), 2.5, needs=(1,)),
        Tile("Yate", "yacht", Tokens(red=7, coltan=9), needs_rooms=2, needs=(2,)),
    ),
    highway=Highway(tuple(_SQUARES.get(number, Square()) for number in range(13)), (4, 9)),
    desafio=(
        Desafio(
            "d01",
            "¿Qué lleva una piñata, además de fruta?",
            ("Tornillos", "Cañas; dulces", "Jabón", 'Él dijo "nada"'),
            1,
        ),
        Desafio("d02", "¿Cuánto es 2 menos 5?", ("3", "-3", "25%"), 1),
        Desafio("d03", "¿El maíz es un pasto?", ("Verdadero", "Falso"), 0),
    ),
    reto=(
        Reto("r01", "Dibuja el secreto.", Share(1, 3), True, secret="Un ñandú"),
        Reto("r02", "¿Qué sube y nunca baja?", Share(2, 3), False, 30, solution="La edad"),
        Reto("r03", "Canta tu currículum.", Share(1, 1), False),
    ),
    coperacha=(
        Coperacha("c01", "Un jardín común.", 2, Share(3, 20)),
        Coperacha("c02", "Un camión de mudanzas.", 3, Share(2, 7)),
    ),
)


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def as_csv(rows, delimiter=",", encoding="utf-8", newline="\r\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=newline).writerows(rows)
    return text.getvalue().encode(encoding)


def as_workbook(path):
    """The deck's CSV file as a workbook, still to be saved. The CSV file is removed."""
    book = openpyxl.Workbook()
    for row in rows_of(path):
        book.active.append([cell or None for cell in row])
    path.unlink()
    return book


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def problems_of(folder):
    return [str(problem) for problem in check_edition(folder).problems]
