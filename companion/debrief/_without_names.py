"""A game with nobody's name in it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain

from anyascii import anyascii
from msgspec.structs import replace

from companion._wording import player_name
from companion.engine import Edition, Event, Player, State
from companion.engine import events as ev
from companion.table import Details, Move, WorkshopRecord

_SOMEONE = "…"
# Inside a longer name, these name nobody.
_LINKS = {"de", "el", "la", "las", "los", "of", "the"}
# Everyday words that may be names too: they count at a name's head, or where a note gives them a capital.
_EVERYDAY = {"da", "del", "van", "von"}
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


@lru_cache(4096)
def _folded(letter: str) -> str:
    """In a to z: «Ł» is «l», and «ß» is «ss». Scripts that put no spaces between words stay as they are."""
    if letter.isupper() or letter.islower():
        return anyascii(letter).lower()
    return "" if unicodedata.combining(letter) else letter


def _forms(name: str) -> set[str]:
    """How a note may call someone: by the whole name, or by any word of it. An initial is not enough."""
    name, forms = " ".join(unicodedata.normalize("NFC", name).split()), set()
    parted = "".join(" " * (a.islower() and b.isupper()) + b for a, b in zip(f" {name}", name, strict=False))
    for spelling in (name, parted, name.lower().translate(_UMLAUTS)):
        whole = "".join(map(_folded, spelling))
        words = re.findall(r"[^\W\d_]+", whole)
        forms |= {whole, "".join(words), *words[:1], *set(words) - _EVERYDAY} - (_LINKS - {whole})
        forms |= {word.capitalize() for word in _EVERYDAY.intersection(words)}
    return {form for form in forms if (len(form) > 1 or not form.isascii()) and not form.isdigit()}


def _matches(text: str, forms: Collection[str]) -> Iterator[tuple[int, int, str]]:
    """Where each of the forms begins and ends in a text that is in NFC."""
    letters = list(map(_folded, text))
    folded, places = "".join(letters), [n for n, letter in enumerate(letters) for _part in letter]
    places.append(len(text))
    present = sorted({form.lower() for form in forms if form.lower() in folded}, key=len, reverse=True)
    if not present:
        return
    for found in re.finditer(rf"(?<![a-z])(?:{'|'.join(map(re.escape, present))})(?![a-z])", folded):
        start = places[found.start()]
        form = found[0] if found[0] in forms or text[start].islower() else found[0].capitalize()
        if form in forms:
            yield start, places[found.end()], form


def _struck_out(text: str, stand_ins: Mapping[str, str]) -> str:
    text, pieces, done = unicodedata.normalize("NFC", text), list[str](), 0
    for start, end, form in _matches(text, stand_ins):
        between, stand_in = text[done:start], f"[{stand_ins[form]}]"
        if not (between == " " and pieces[-1:] == [stand_in]):  # two words of one name
            pieces += [between, stand_in]
        done = end
    return "".join(pieces) + text[done:]


def _names(moves: Sequence[Move], workshop: WorkshopRecord) -> Iterator[tuple[str, int | None]]:
    """Every name known at this table, with the player who bore it, if any did."""
    players: dict[tuple[str, int], None] = {}
    for move in moves:
        for event in move.events:
            if isinstance(event, ev.GameStarted | ev.Corrected):
                players |= {(player.name, number): None for number, player in enumerate(event.players)}
    yield from players
    yield workshop.details.facilitator, None
    borne = {name for name, _number in players}
    yield from ((name, None) for name in workshop.people if name not in borne)


def name_forms(moves: Sequence[Move], workshop: WorkshopRecord) -> set[str]:
    """What `without_names` strikes out at this table, to be struck out at others too."""
    return {form for name, _player in _names(moves, workshop) for form in _forms(name)}


def written(workshop: WorkshopRecord) -> set[str]:
    """All of the record's text that a copy without names keeps."""
    details = workshop.details
    lines = (line.text for lines in (workshop.commitments, workshop.remarks) for line in lines)
    about = details.title, details.client, details.table, details.objective
    return {*about, *workshop.polls.wording.values(), *lines} - {""}


def mentioned(names: Iterable[str], text: str) -> list[str]:
    """Those of the names that `without_names` would strike out of that text."""
    forms = {name: _forms(name) for name in names}
    found = {form for _start, _end, form in _matches(text, {*chain(*forms.values())})}
    return [name for name in forms if forms[name] & found]


def without_names(
    edition: Edition, moves: Sequence[Move], workshop: WorkshopRecord, others: Collection[str] = ()
) -> tuple[Edition, list[Move], WorkshopRecord]:
    """Players go by their roles, in what they wrote too. `others` are the `name_forms` of other tables.

    The facilitator's notes are left out, since a nickname in them cannot be found; so is the logo.
    """
    bearers: dict[str, set[int | None]] = defaultdict(set)
    for name, player in _names(moves, workshop):
        for form in _forms(name):
            bearers[form].add(player)
    roster: tuple[Player, ...] = ()

    def blanked(event: Event) -> Event:
        nonlocal roster
        if not isinstance(event, ev.GameStarted | ev.Corrected):
            return event
        roster = tuple(replace(player, name="") for player in event.players)
        return replace(event, players=roster)

    moves = [replace(move, events=tuple(map(blanked, move.events))) for move in moves]
    details, state = workshop.details, State(edition, players=roster)
    hidden = dict.fromkeys((*bearers, *others), _SOMEONE)
    roles = hidden | {
        form: player_name(state, who)
        for form, (who, *namesakes) in bearers.items()
        if who is not None and not namesakes
    }

    def retitled(edition: Edition) -> Edition:
        translations = tuple(map(retitled, edition.translations))
        return replace(edition, name=_struck_out(edition.name, hidden), translations=translations)

    texts = details.title, details.client, details.table, details.objective
    title, client, table, objective = (_struck_out(text, hidden) for text in texts)
    wording = {question: _struck_out(text, hidden) for question, text in workshop.polls.wording.items()}
    return (
        retitled(edition),
        moves,
        WorkshopRecord(
            Details(title, client, table, date=details.date, objective=objective),
            commitments=tuple(replace(c, text=_struck_out(c.text, roles)) for c in workshop.commitments),
            polls=replace(workshop.polls, wording=wording),
            remarks=tuple(replace(line, text=_struck_out(line.text, roles)) for line in workshop.remarks),
        ),
    )
