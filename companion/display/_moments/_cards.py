"""The moments of the cards: an answer, a rebote and a Coperacha's cost."""

from companion._box import Box
from companion._signs import sign
from companion.display import _art as art
from companion.display import _props as props
from companion.display import _theme as theme
from companion.display._moments._frame import Frame, face_for, glide, mix, spring
from companion.engine import Tokens
from companion.session import Moment, Reveal

_RIGHT = (120, 214, 130)
_DIM = (120, 96, 140)
_QUESTION, _BODY = Box(70, 76, 1780, 870).top(132, 10)


def _rolling(frame: Frame, moment: Moment) -> bool:
    """Draw the question, and whether the drum still rolls. Until it stops, every outcome looks the same."""
    frame.text(moment.question, _QUESTION, theme.LARGE, theme.LILAC, face="text")
    if rolling := not frame.after(moment.beats[1]):
        frame.title(moment.kicker, _BODY.middle(_BODY.w, 460), theme.MARIGOLD)
    return rolling


def _votes(frame: Frame, reveal: Reveal, box: Box, shown_at: float) -> None:
    most = max(reveal.votes)
    for n, cell in enumerate(box.columns(len(reveal.options), 24)):
        right = n == reveal.correct
        label, room = cell.bottom(116, 8)
        frame.panel(label, _RIGHT if right else theme.DUSK, 18)
        ink = theme.INK if right else theme.LILAC
        words = reveal.options[n] if len(reveal.options[n]) < 90 else reveal.options[n][:80] + "…"
        frame.text(f"{sign('yes')} {words}" if right else words, label.inset(12, 2), theme.HEADLINE, ink)
        grown = reveal.votes[n] * glide(frame.along(shown_at, 0.8))
        bar = room.middle(room.w * 0.6, room.h).bottom(8 + (room.h - 80) * grown / most)[0]
        frame.panel(bar, _RIGHT if right else _DIM, 8)
        frame.text(str(round(grown)), Box(bar.x, bar.y - 74, bar.w, 72), 58)


def _verdict(frame: Frame, moment: Moment, right: bool) -> None:
    """Where there is no answer to show, the family is the picture."""
    house, pop = moment.houses[0], spring(frame.along(0.25))
    frame.picture(art.painted(("yes" if right else "no",)), (960, 300), 300, pop)
    for n, (colour, _name) in enumerate(house.people):
        foot = 960 + (n - (len(house.people) - 1) / 2) * 210, 740 - frame.hop(50 * right, lag=n * 0.3)
        frame.stand((props.person, colour, "glad" if right else "sad"), foot, 250)
    frame.title(moment.title, Box(80, 760, 1760, 210), theme.MARIGOLD if right else theme.WHITE)


def answer(frame: Frame, moment: Moment) -> None:
    reveal, shown_at = moment.reveal, moment.beats[1]
    assert reveal
    if not reveal.answer:
        _verdict(frame, moment, reveal.right)
        return frame.confetti(0.2, reveal.right)
    if _rolling(frame, moment):
        return None
    body = _BODY
    if moment.detail:
        why, body = body.bottom(150, 14)
        frame.text(moment.detail, why, theme.HEADLINE, face="text", scale=glide(frame.along(shown_at + 0.5)))
    if reveal.votes:
        votes, body = body.bottom(body.h * 0.6, 6)
        _votes(frame, reveal, votes, shown_at)
    card = body.middle(body.w, 460)
    opened = spring(frame.along(shown_at))
    frame.panel(card, _RIGHT, 36)
    face = face_for(reveal.answer) if len(reveal.answer) < 60 else "heavy"
    frame.text(reveal.answer, card.inset(40, 8), 200, theme.INK, face=face, scale=opened)
    foot = Box(70, 966 + 120 * (1 - glide(frame.along(shown_at + 0.3))), 1500, 96)
    if foot.y < 970:
        mark, words = foot.left(96, 16)
        frame.picture(art.painted(("yes" if reveal.right else "no",)), mark.centre, 88)
        frame.text(moment.title, words, 68, theme.MARIGOLD if reveal.right else theme.WHITE, "left")
    return frame.confetti(shown_at, reveal.right)


def rebote(frame: Frame, moment: Moment) -> None:
    if _rolling(frame, moment):
        return
    frame.title(moment.title, Box(80, 210, 1760, 250), theme.MARIGOLD, moment.beats[1], 200)
    frame.text(moment.detail, Box(340, 890, 1240, 170), theme.HEADLINE, face="text")
    for house, x in zip(moment.houses, (420, 1500), strict=True):
        frame.stand((art.crest, house.colour), (x, 860), 300)
    along = frame.along(moment.beats[1] + 0.3, 1)
    rise = 170 * abs(1 - 2 * along) * (1 + 4 * (1 - abs(1 - 2 * along)) * 0.5)
    frame.picture((props.ball,), (mix(420, 1500, along), 790 - rise * 1.4), 140)


def cost(frame: Frame, moment: Moment) -> None:
    _start, shown_at, paid_at = moment.beats
    frame.text(moment.kicker, Box(80, 76, 1760, 110), 80, face=face_for(moment.kicker))
    card = Box(560, 196, 800, 270)
    turned = frame.along(shown_at - 0.2, 0.4)
    frame.panel(
        card.middle(card.w * abs(1 - 2 * turned), card.h), theme.MARIGOLD if turned > 0.5 else theme.LEAF, 36
    )
    words, ink = (moment.title, theme.INK) if turned > 0.5 else ("?", theme.WHITE)
    frame.text(words, card.inset(30, 10), 200, ink, face="title", scale=abs(1 - 2 * turned))
    *cells, bazar = Box(60, 520, 1800, 440).columns(len(moment.houses) + 1, 30)
    frame.stand((art.stall,), bazar.at(0.5, 0.62), 270)
    frame.text("Bazar", bazar.bottom(150)[0].top(80)[0], theme.HEADLINE, face="title")
    for house, cell in zip(moment.houses, cells, strict=True):
        picture, words_box = cell.top(cell.h * 0.62, 10)
        frame.stand((art.crest, house.colour), picture.at(0.5, 1), 230 if house.marked else 150)
        line, name = words_box.top(76)
        mark = sign("yes" if house.marked else "no")
        frame.text(f"{mark} {house.line}", line, theme.HEADLINE, theme.WHITE if house.marked else theme.LILAC)
        frame.text(house.name, name, theme.BODY, theme.LILAC)
    for house, cell in zip(moment.houses, cells, strict=True):
        given = Tokens()._replace(**{house.colour: moment.tokens.value * house.marked})
        frame.stream(given, cell.at(0.5, 0.3), bazar.at(0.5, 0.4), paid_at)
