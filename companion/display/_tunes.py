"""Every sound, written out as notes and made from sine waves and noise.

What must be heard stays above 200 Hz, below which a television's speakers give little.
"""

from typing import Literal, NamedTuple

from companion.kit import SOUND_RATE

_LEAD_IN_S = 0.02  # some televisions swallow the start of a sound
_LOUDEST = 16000  # so that two at once do not clip

Voice = Literal["chime", "marimba", "brass", "bell", "drum"]
# Each voice's overtones as (multiple of the pitch, strength), its attack in seconds, and how fast it dies.
_VOICES: dict[Voice, tuple[tuple[tuple[float, float], ...], float, float]] = {
    "chime": (((1, 1), (2, 0.4), (3, 0.2)), 0.005, 1.5),
    "marimba": (((1, 1), (4, 0.22)), 0.003, 3),
    "brass": (((1, 0.7), (2, 0.5), (3, 0.34), (4, 0.2), (5, 0.1)), 0.03, 0.5),
    "bell": (((1, 0.8), (2.76, 0.35), (5.4, 0.12)), 0.002, 2.5),
    "drum": (((1, 0.6), (1.6, 0.3)), 0.002, 3),
}


class Note(NamedTuple):
    at: float
    pitch: int  # as MIDI counts: 60 is middle C
    seconds: float
    voice: Voice
    strength: float = 1


def _line(voice: Voice, *notes: tuple[int, float], at: float = 0, third: bool = False) -> list[Note]:
    """(pitch, seconds) in turn. With `third`, a second player follows a third below, in C major."""
    line = []
    for pitch, seconds in notes:
        rings = seconds if voice in ("chime", "brass") else seconds + 0.25
        line.append(Note(at, pitch, rings, voice))
        if third:
            line.append(Note(at, pitch - (4 if pitch % 12 in (4, 9, 11) else 3), rings, voice, 0.6))
        at += seconds
    return line


def _chord(voice: Voice, at: float, seconds: float, *pitches: int) -> list[Note]:
    return [Note(at, pitch, seconds, voice, 0.5) for pitch in pitches]


def _roll(seconds: float) -> list[Note]:
    strokes = round(seconds * 22)
    return [Note(n / 22, 54, 0.1, "drum", 0.25 + 0.75 * n / strokes) for n in range(strokes)]


def _waltz(bars: int, at: float = 0) -> list[Note]:
    """Um-pa-pa, between the two chords that most village bands need."""
    notes = []
    for bar in range(bars):
        start, (bass, *chord) = at + bar * 0.6, (43, 59, 65) if bar % 4 in (1, 2) else (48, 60, 64)
        notes += [Note(start, bass, 0.35, "marimba", 0.8)]
        notes += [*_chord("marimba", start + 0.2, 0.2, *chord), *_chord("marimba", start + 0.4, 0.2, *chord)]
    return notes


_BUZZES = (
    ((72, 0.1), (79, 0.3)),
    ((74, 0.08), (74, 0.08), (74, 0.24)),
    ((84, 0.1), (76, 0.3)),
    ((69, 0.08), (73, 0.08), (76, 0.24)),
)
_GREETINGS = (
    (72, 76, 79, 77, 74, 71),
    (79, 76, 72, 74, 77, 79),
    (84, 79, 76, 77, 81, 83),
    (76, 79, 84, 83, 79, 74),
)
_FANFARE = ((67, 0.14), (72, 0.14), (76, 0.14), (79, 0.3), (76, 0.14), (84, 0.8))
_VICTORY = (79, 79, 81, 79, 77, 74, 77, 77, 79, 77, 76, 72)

TUNES: dict[str, list[Note]] = {
    **{f"buzz{n}": _line("chime", *notes) for n, notes in enumerate(_BUZZES)},
    "tick": _line("chime", (88, 0.07)),
    "time": _line("chime", (69, 0.25), (69, 0.25), (62, 0.6)),
    "tokens": _line("chime", (91, 0.06), (96, 0.16)),
    "wrong": _line("chime", (70, 0.18), (65, 0.36)),
    "built": _line("chime", (64, 0.1), (71, 0.1), (76, 0.3)),
    "fanfare": _line("chime", *_FANFARE),
    "soft": [Note(0, 72, 0.7, "marimba", 0.4), Note(0.18, 79, 0.9, "marimba", 0.3)],
    "steps": [Note(n * 0.16, 67 + 5 * (n % 2), 0.1, "marimba", 0.5) for n in range(10)],
    "coins": [Note(n * 0.09, (91, 96, 93, 98)[n % 4], 0.3, "bell", 0.4) for n in range(11)],
    "roll": _roll(1.1),
    "long-roll": _roll(2.2),
    "cheer": _line("brass", (72, 0.1), (76, 0.1), (79, 0.1), (84, 0.6), third=True)
    + _chord("bell", 0.3, 1, 96),
    "lament": _line("brass", (62, 0.28), (61, 0.28), (60, 0.28), (59, 0.7)),
    "boing": _line("marimba", (55, 0.07), (62, 0.07), (67, 0.07), (74, 0.07), (79, 0.2)),
    "bell": _line("bell", (81, 0.45), (81, 0.45), (81, 1.2)),
    "hammer": [Note(n * 0.22, 88 - 7 * (n % 2), 0.2, "bell", 0.8) for n in range(4)],
    "horn": _chord("brass", 0.1, 0.5, 48, 55, 64) + _chord("brass", 0.75, 1.1, 48, 55, 64),
    "rumble": [Note(n * 0.07, 41 + n % 3, 0.4, "drum", 0.2 + n / 45) for n in range(22)],
    "disaster": _line("brass", (62, 0.22), (59, 0.22), (56, 0.22), (50, 0.9))
    + _chord("drum", 0, 1.2, 31, 36),
    "dawn": [
        Note(n * 0.2, pitch, 1, "bell", 0.5) for n, pitch in enumerate((60, 67, 72, 74, 76, 79, 84, 86, 88))
    ],
    "farewell": _waltz(4)
    + _line(
        "marimba", (79, 0.4), (76, 0.2), (77, 0.4), (74, 0.2), (71, 0.4), (74, 0.2), (72, 0.6), third=True
    ),
    "welcome": _waltz(2)
    + _line(
        "marimba", (72, 0.2), (76, 0.2), (79, 0.2), (83, 0.2), (81, 0.2), (83, 0.2), (84, 0.5), third=True
    ),
    **{
        f"family{n}": _waltz(4)
        + _line("marimba", *((pitch, 0.2) for pitch in tune), (77, 0.4), (74, 0.2), (72, 0.6), third=True)
        for n, tune in enumerate(_GREETINGS)
    },
    **{
        f"rise{n}": _line("marimba", (60 + 4 * n, 0.1), (67 + 4 * n, 0.1), (72 + 4 * n, 0.3))
        for n in range(3)
    },
    "finale": _line("brass", *_FANFARE, third=True)
    + _waltz(4, 1.8)
    + _line("brass", *((pitch, 0.2) for pitch in _VICTORY), at=1.8, third=True)
    + _chord("brass", 4.2, 1.2, 60, 76, 79, 84),
}


def _wave(pitch: int, seconds: float, voice: Voice) -> bytes:
    import numpy as np

    overtones, attack, decay = _VOICES[voice]
    t = np.arange(int(seconds * SOUND_RATE), dtype=np.float32) / SOUND_RATE
    hertz = 440 * 2 ** ((pitch - 69) / 12)
    wave = np.zeros_like(t)
    for multiple, strength in overtones:
        if hertz * multiple < SOUND_RATE / 2:
            wave += strength * np.sin(2 * np.pi * hertz * multiple * t)
    if voice == "drum":  # noise, the duller the lower it is
        wave += np.interp(t * hertz * 24, np.arange(9999), np.random.default_rng(1).uniform(-1, 1, 9999))
    return bytes((wave * np.minimum(1, t / attack) * (1 - t / seconds) ** decay).astype(np.float32))


def synthesise(name: str) -> bytes:
    """Mono, in 16 bits."""
    import numpy as np

    notes = TUNES[name]
    ends = _LEAD_IN_S + max(note.at + note.seconds for note in notes)
    mix = np.zeros(int(ends * SOUND_RATE) + 2, np.float32)
    for note in notes:
        wave = np.frombuffer(_wave(note.pitch, note.seconds, note.voice), np.float32)
        start = int((_LEAD_IN_S + note.at) * SOUND_RATE)
        mix[start : start + len(wave)] += wave * note.strength
    return bytes((mix * min(10000, _LOUDEST / np.abs(mix).max())).astype(np.int16))
