"""Any throw: read by the camera, typed, rolled on screen, or entered as its outcome alone."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import pygame

from companion._i18n import _
from companion._wording import family_name, resource_name, short_name
from companion.display import _art as art
from companion.display import _theme as theme
from companion.display._box import Box
from companion.display._controls import LIST_KEYS, Choice
from companion.display._prompts._generic import NumberPrompt, Pick
from companion.display._screen import Prompt, crest, family_label, player_label
from companion.display._ui import Ui
from companion.engine import Hand, State, dice_wanted, events, legal_commands
from companion.engine import commands as c
from companion.engine import decisions as d

if TYPE_CHECKING:
    from companion.dice_vision import Throw
    from companion.display._app import App

_FACES = "123456"


def draw_hands(ui: Ui, box: Box, state: State, faces: Sequence[Sequence[int]]) -> None:
    """The dice that `state` asks for, with the faces known so far; the next one to type is marked."""
    hands = dice_wanted(state)
    typing_into = next((n for n, hand in enumerate(hands) if len(faces[n]) < hand.dice), None)
    for n, (hand, cell) in enumerate(
        zip(hands, box.middle(len(hands) * 480, box.h).columns(len(hands), 12), strict=True)
    ):
        ui.framed(
            cell, theme.WHITE, theme.ROSA if n == typing_into else theme.EDGE, 5 if n == typing_into else 3
        )
        label, rest = cell.inset(10, 6).top(60)
        if isinstance(state.pending, d.OpeningThrow):
            name = f"{crest(state, hand.thrower)} {family_name(state, hand.thrower)}"
        else:
            name = short_name(state.players[hand.thrower])
        ui.text(name, label, theme.BODY, align="centre", face="heavy")
        line, tray = rest.bottom(46)
        complete = len(faces[n]) == hand.dice
        ui.text(
            str(sum(faces[n])) if complete else resource_name(hand.colour),
            line,
            theme.BODY if complete else theme.NOTE,
            theme.INK if complete else theme.MUTED,
            "centre",
            face="heavy",
        )
        across = min(hand.dice, 4)
        side = min(112, tray.w / across - 6, tray.h / (hand.dice // across) - 4)
        for place, spot in enumerate(tray.middle(across * (side + 10), tray.h).grid(hand.dice, across)):
            ui.picture(
                (art.die, hand.colour, faces[n][place] if place < len(faces[n]) else None), spot.centre, side
            )


def draw_photo(ui: Ui, box: Box, throw: "Throw") -> None:
    """The camera's picture, closed in on the dice, each ringed; a doubtful one is crossed as well."""
    height, width = throw.picture.shape[:2]
    image = pygame.image.frombuffer(throw.picture.data, (width, height), "BGR")
    reach = [
        pygame.Rect(die.x - 2 * die.size, die.y - 2 * die.size, 4 * die.size, 4 * die.size)
        for die in throw.reading.dice
    ]
    crop = image.get_rect()
    if reach and throw.accepted:
        crop = reach[0].unionall(reach)
        crop = crop.inflate(max(0, crop.h * box.w / box.h - crop.w), max(0, crop.w * box.h / box.w - crop.h))
        crop = crop.clamp(image.get_rect()).clip(image.get_rect())
    shown = ui.photo(image.subsurface(crop), box)
    for die in throw.reading.dice:
        centre = shown.at((die.x - crop.x) / crop.w, (die.y - crop.y) / crop.h)
        radius = max(ui.px(16) if die.doubt else 0, die.size * 0.85 * ui.px(shown.w) / crop.w)
        pygame.draw.aacircle(
            ui.surface,
            theme.MARIGOLD if die.doubt else theme.WHITE,
            ui.xy(centre),
            radius,
            ui.px(5 if die.doubt else 2),
        )
        if die.doubt:
            ui.picture((art.badge, "no", theme.ALARM), (centre[0] + 20, centre[1] - 20), 26)


def _sure_faces(throw: "Throw", hand: Hand) -> list[int]:
    """The faces of one colour that can be trusted. With spare dice of it in the tray, none can."""
    dice = [die for die in throw.reading.dice if die.colour == hand.colour]
    return [] if len(dice) > hand.dice else [die.value for die in dice if not die.doubt]


class DicePrompt(Prompt):
    takes_repeats = True

    def __init__(self, app: "App", pending: d.OpeningThrow | d.PickRepresentative | d.Travel) -> None:
        super().__init__(app)
        self._pending = pending
        self._hands = dice_wanted(self.state)
        self._faces: list[list[int]] = [[] for _hand in self._hands]
        self._typed: list[int] = []
        self._doubted: Throw | None = None
        self.name = {d.OpeningThrow: "opening", d.PickRepresentative: "representative", d.Travel: "move"}[
            type(pending)
        ]

    @property
    def entering(self) -> bool:
        return any(self._faces)

    def _open_hand(self) -> int | None:
        return next((n for n, hand in enumerate(self._hands) if len(self._faces[n]) < hand.dice), None)

    def _submit(self, throw: "Throw | None" = None) -> None:
        self.game.play(c.Throw(tuple(map(tuple, self._faces))), throw)

    def _type(self, face: int) -> None:
        if (hand := self._open_hand()) is not None:
            self._faces[hand].append(face)
            self._typed.append(hand)
            if self._open_hand() is None:
                self._submit()

    def _erase(self) -> None:
        if self._typed:
            self._faces[self._typed.pop()].pop()
        elif any(self._faces):
            next(faces for faces in reversed(self._faces) if faces).pop()

    def _roll(self) -> None:
        for hand, faces in zip(self._hands, self._faces, strict=True):
            faces += [self.app.room.rng.randint(1, 6) for _die in range(hand.dice - len(faces))]
        self._submit()

    def back(self) -> None:
        if self.entering or self._doubted:
            self._faces, self._typed, self._doubted = [[] for _hand in self._hands], [], None
        else:
            super().back()

    def on_key(self, key: str) -> bool:
        if key in "7890":
            self.app.say(_("A die shows 1 to 6. For a total, press T."))
        return key in "7890"

    def enter_warning(self) -> str:
        if self.watch() and not self.entering:
            return _("The camera is waiting for the dice. To roll on the screen instead, press Enter again.")
        return ""

    def on_throw(self, throw: "Throw") -> None:
        if self._typed and not throw.accepted:
            return
        self._faces, self._typed = [_sure_faces(throw, hand) for hand in self._hands], []
        if throw.accepted:
            self._submit(throw)
        else:
            self._doubted = throw
            self.app.chime("wrong")

    def _outcomes(self) -> list[Choice]:
        state, choices = self.state, []
        for key, command in zip(LIST_KEYS, legal_commands(state), strict=False):
            assert isinstance(command, c.NameWinner)
            if isinstance(self._pending, d.PickRepresentative):
                picture: art.Picture = (art.pawn, state.edition.families[self._pending.family].colour)
                choices.append(
                    self.offer(short_name(state.players[command.winner]), command, key, picture=picture)
                )
            else:
                picture = (art.crest, state.edition.families[command.winner].colour)
                choices.append(
                    self.offer(
                        family_name(state, command.winner), command, str(command.winner + 1), picture=picture
                    )
                )
        return choices

    def _ask_outcome(self) -> None:
        if isinstance(self._pending, d.Travel):
            self.app.push(
                NumberPrompt(
                    self.app,
                    "move-total",
                    lambda: (self._heading()[0], _("How many squares in all, with both throws?")),
                    None,
                    lambda total: self.game.play(c.MoveBy(total)),
                )
            )
        else:
            self.app.push(
                Pick(
                    self.app,
                    "throw-outcome",
                    lambda: (self._heading()[0], _("Who threw highest?")),
                    self._outcomes,
                )
            )

    def _heading(self) -> tuple[str, str]:
        state, pending = self.state, self._pending
        if isinstance(pending, d.Travel):
            kicker = f"{player_label(state, pending.player)} · " + _("on the highway, talking to nobody")
            if pending.first is None:
                return kicker, _("Throw two dice: the first of two throws")
            return kicker, _("That makes {n}. Throw them again", n=pending.first)
        if isinstance(pending, d.OpeningThrow):
            kicker = _("Hand out each family's Hogar and the tokens shown below")
            if len(pending.families) < len(state.families):
                return kicker, _("A tie! Only these families throw again")
            return kicker, _("Throw all 32 dice: the highest total starts")
        kicker = f"{family_label(state, pending.family)} · " + _("who will represent you?")
        if pending.leaders:
            return kicker, _("Now the rest throw; the best so far is {n}", n=pending.best)
        happened = [type(event) for event in self.game.table.move(self.game.position)[1].events]
        if happened == [events.DiceThrown, events.Asked]:
            return kicker, _("A tie! Throw again")
        return kicker, _("All at once, throw two dice of your colour")

    def watch(self) -> bool:
        camera = self.app.room.camera
        return bool(camera and camera.status == "ok" and self.game.takes_throws)

    def draw(self, ui: Ui) -> None:
        kicker, title = self._heading()
        if self._doubted:
            title = self._doubted.problem or title
        body, foot = self.frame(ui, kicker, title)
        if self._doubted:
            photo, body = body.right(490, 14)
            draw_photo(ui, photo, self._doubted)
        draw_hands(ui, body, self.state, self._faces)
        pad, foot = foot.left(7 * 72, 14)
        *cells, last = pad.columns(7, 6)
        for cell, face in zip(cells, _FACES, strict=True):
            ui.key(cell, Choice(face, partial(self._type, int(face)), face))
        ui.key(last, Choice("←", self._erase, "backspace"))
        if self._open_hand() is None:
            choices = [Choice(_("Accept"), self._submit, default=True, tag="accept")]
        else:
            choices = [
                Choice(_("Outcome only"), self._ask_outcome, "t", tag="outcome"),
                Choice(_("Roll here"), self._roll, "r", default=not self.entering, tag="roll"),
            ]
        if self._doubted:
            note = _("Fix the tray, or type what is missing.")
        else:
            note = _("The camera reads the tray; or type the dice.") if self.watch() else _("Type each die.")
        ui.footer(foot, choices, note)
