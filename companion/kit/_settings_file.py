"""`settings.toml`: read forgivingly, and rewritten without losing a word that a person put there."""

import dataclasses
import itertools
from pathlib import Path
from typing import Any, NamedTuple

from companion._causes import cause_of
from companion._files import write_atomically
from companion._i18n import N_, _
from companion._reading import (
    Field,
    Flaw,
    KeyPath,
    NewerFormat,
    TomlFile,
    check_format,
    fold,
    parse_toml,
    read_bytes,
    unreadable,
)
from companion.kit._settings import RULES, Settings, Unusable

FILE_NAME = "settings.toml"
FORMAT = 1
LARGEST_KIB = 64
_MOST_NOTICES = 5


class _Reading(NamedTuple):
    settings: Settings
    notices: list[str]
    text: str | None = None  # None unless the file is ours and parses.
    faulty: frozenset[str] = frozenset()
    untouchable: bool = False


def load_settings(data_dir: Path) -> tuple[Settings, list[str]]:
    """The settings, and a sentence for each thing that had to fall back to its default. Never raises."""
    reading = _read(data_dir / FILE_NAME)
    return reading.settings, reading.notices


def save_settings(data_dir: Path, settings: Settings) -> list[str]:
    """Write the values that differ from the file's, and return sentences to show, if any. Never raises.

    A damaged file is first copied aside. One from a newer companion is left as it is.
    """
    path = data_dir / FILE_NAME
    reading = _read(path)
    changed = {name for name in RULES if getattr(settings, name) != getattr(reading.settings, name)}
    notices = []
    try:
        if path.exists() and not changed:
            return []
        if reading.untouchable:
            return reading.notices
        data = _edited(reading.text, settings, changed).encode()
        data_dir.mkdir(parents=True, exist_ok=True)
        if path.exists() and (reading.text is None or changed & reading.faulty):
            kept = _keep_aside(path)
            notices.append(_("The damaged settings were kept as {path}.", path=kept))
        write_atomically(path.resolve(), data)
    except (OSError, ValueError, RecursionError) as error:
        why = cause_of(error)
        notices.append(
            _(
                "The settings could not be saved in {path} ({why}); check the disk's space and permissions.",
                path=path,
                why=why,
            )
        )
    return notices


def _keep_aside(path: Path) -> Path:
    names = (path.with_name(f"settings.damaged-{number}.toml") for number in itertools.count(1))
    kept = next(name for name in names if not name.exists())
    if path.stat().st_size > LARGEST_KIB * 1024:
        path.rename(kept)
    else:
        write_atomically(kept, path.read_bytes())
    return kept


def _edited(text: str | None, settings: Settings, changed: set[str]) -> str:
    import tomlkit

    document = tomlkit.parse(text or f"format = {FORMAT}\n")
    spelled = {fold(key): key for key in reversed(list(document))}
    for name, rule in RULES.items():
        if text and name not in changed:
            continue
        if not text:
            document.add(tomlkit.nl())
            document.add(tomlkit.comment(rule.explained()))
        value = rule.unset if getattr(settings, name) is None else getattr(settings, name)
        document[spelled.get(fold(name), name)] = list(value) if isinstance(value, tuple | list) else value
    return tomlkit.dumps(document)


def _read(path: Path) -> _Reading:
    data, file = None, None
    try:
        if not path.exists():
            return _Reading(Settings(), [])
        data = read_bytes(path, LARGEST_KIB * 1024) if path.stat().st_size <= LARGEST_KIB * 1024 else b""
        if not data.strip():
            raise Flaw(N_("It is empty or larger than {size} KiB; delete it."), size=LARGEST_KIB)
        file = parse_toml(data, never=("mac-roman", "cp850"))  # one accent is too few to tell those by
        check_format(file.values, FORMAT, optional=True)
        names = set(map(fold, file.values)) - {"format"}
        if names and names.isdisjoint(map(fold, RULES)):
            raise Flaw(N_("These are not the companion's settings; delete the file."))
    except (Flaw, OSError) as error:
        flaw = error if isinstance(error, Flaw) else unreadable(error)
        line = flaw.row or (file.line_of(("format",)) if file else None)
        notice = flaw.in_file(path, line) + " " + _("The default settings apply.")
        return _Reading(Settings(), [notice], untouchable=data is None or isinstance(flaw, NewerFormat))
    return _checked(file, path)


def _checked(file: TomlFile, path: Path) -> _Reading:
    flaws: list[tuple[KeyPath, Flaw]] = []
    fields = Field(file.values, (), flaws).table("format", *RULES)
    given = {name: fields[name] for name in RULES if fields[name].value is not None}
    values: dict[str, Any] = {}
    for name, field in given.items():
        try:
            values[name] = RULES[name].read(field.value)
        except Unusable:
            sentence = N_("«{name}» must be {wanted}; the default applies.")
            field.note(Flaw(sentence, name=name, wanted=RULES[name].explained()))
    settings = Settings(**values)
    flaws = sorted(flaws, key=lambda found: file.line_of(found[0]) or 0)[:_MOST_NOTICES]
    if shared := set(settings.pins) & set(settings.lamp_pins):
        # Not the default lamps: an output on a pin with a button would be shorted to ground by a press.
        settings = dataclasses.replace(settings, lamp_pins=())
        sentence = N_("GPIO {pin} is in both «pins» and «lamp_pins»; the lamps stay off.")
        flaws.append((("lamp_pins" if "lamp_pins" in values else "pins",), Flaw(sentence, pin=min(shared))))
    notices = [flaw.in_file(path, file.line_of(place)) for place, flaw in flaws]
    return _Reading(settings, notices, file.text, frozenset(given.keys() - values.keys()))
