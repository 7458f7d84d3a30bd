"""Any throw: read by the camera or from a photo, typed, rolled on screen, or entered as its outcome alone."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from threading import Lock
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from companion._i18n import L_, LazyText, _
from companion._signs import colour_of, family_label, player_label
from companion._wording import family_name, member_name, resource_name
from companion.debrief import road_task
from companion.engine import Command, State, dice_wanted, events, legal_commands, numbers, sure_outcome
from companion.engine import commands as c
from companion.engine import decisions as d
from companion.screens.play._choosing import OneOf
from companion.screens.play._doubts import Doubts, Guess
from companion.screens.play._secrets import task_block
from companion.session import Game, TableFlow, TableScene
from companion.ui import REACTION_S, AskNumber, Block, Figure, File, Group, Hand, Offer, Scene, Step, Viewer

if TYPE_CHECKING:
    from companion.dice_vision import PhotoReader, Throw

_FACES = range(1, numbers.DIE_FACES + 1)
_STEPS = {
    d.OpeningThrow: ("opening", "opening"),
    d.PickRepresentative: ("representative", "representative"),
    d.Travel: ("move", "moving"),
}
_READING = Lock()  # held while a photo is read, so that only one is in memory
_PHOTO_READERS: "WeakKeyDictionary[Game, PhotoReader]" = WeakKeyDictionary()


def _photo_reader(game: Game) -> "PhotoReader":
    """Each table has its own dice, light and last photo."""
    from companion.dice_vision import PhotoReader

    return _PHOTO_READERS.setdefault(game, PhotoReader())


def _hands_shown(state: State, faces: Sequence[Sequence[int]], awaited: int | None) -> Group:
    hands = []
    for n, (hand, known) in enumerate(zip(dice_wanted(state), faces, strict=True)):
        complete, opening = len(known) == hand.dice, isinstance(state.pending, d.OpeningThrow)
        label = family_label(state, hand.thrower) if opening else member_name(state, hand.thrower)
        caption = str(sum(known)) if complete else resource_name(hand.colour)
        hands.append(Hand(label, hand.colour, hand.dice, tuple(known), caption, n == awaited))
    return Group(tuple(hands), (1,) * len(hands))


def dice_shown(state: State, faces: Sequence[Sequence[int]], throw: "Throw | None") -> Block:
    """The dice that were thrown for `state`, beside the camera's picture."""
    row = _hands_shown(state, faces, None)
    return Group((row, Figure("photo", throw)), (2, 1)) if throw else row


class Dice(TableScene):
    def __init__(self, flow: TableFlow, pending: d.OpeningThrow | d.PickRepresentative | d.Travel) -> None:
        super().__init__(flow)
        self._pending = pending
        self._hands = dice_wanted(self.state)
        self.name, self.topic = _STEPS[type(pending)]
        # After an undo, the throw that was taken back may be what the facilitator is correcting.
        self._seen = self.game.throw_undone if self.game.stepped_back else None
        self._photo: Throw | None = None  # read, and waiting for this scene to be in front
        self._readings = 0
        self._clear()

    def _clear(self) -> None:
        self._faces: list[list[int]] = [[] for _hand in self._hands]
        self._typed: list[int] = []
        self._doubted: Doubts | None = None
        self._unseen_until = -math.inf

    @property
    def entering(self) -> bool:
        return any(self._faces)

    @property
    def asking(self) -> str:
        """Each doubted reading, and each guess in it, is a question of its own."""
        if not self._doubted:
            return ""
        guess = self._guess()
        return f"reading:{self._readings}" + (f":{guess.hand}:{guess.place}" if guess else "")

    def watch(self) -> tuple[bool, bool]:
        return self._camera_reads(), _READING.locked()

    def _camera_reads(self) -> bool:
        camera = self.computer.camera
        return bool(camera and camera.status == "ok" and self.game.live and self.session.devices.wired)

    def _guesses(self) -> list[Guess]:
        return self._doubted.shown(self._faces) if self._doubted else []

    def _guess(self) -> Guess | None:
        return self._doubted.marked(self._faces) if self._doubted else None

    def _too_soon(self) -> bool:
        """The doubted dice have only just come into sight, so this press was meant for something else."""
        if unseen := self.computer.clock() < self._unseen_until:
            self.flow.mention(L_("The screen had just changed. Look, and press again."))
        return unseen

    def _confirm(self, doubts: Doubts) -> None:
        if self._too_soon():
            return
        for guess in self._guesses():
            self._enter(guess.hand, doubts.value(guess))
        doubts.answers, doubts.picked = {}, None
        if self._guesses():
            self._unseen_until = self.computer.clock() + REACTION_S

    def _open_hand(self) -> int | None:
        """Whose die the next digit is. Doubted dice come before any that the camera did not see."""
        if guess := self._guess():
            return guess.hand
        return next((n for n, hand in enumerate(self._hands) if len(self._faces[n]) < hand.dice), None)

    def _submit(self, *, typed: bool = False) -> None:
        self.flow.play(c.Throw(tuple(map(tuple, self._faces))))
        self.game.typed_throw = typed
        if typed and self._seen and self.computer.settings.keep_corrections:
            self._keep_correction(self._seen)

    def _keep_correction(self, throw: "Throw") -> None:
        from companion.dice_vision import keep_correction

        right: dict[str, list[int]] = {
            hand.colour: faces for hand, faces in zip(self._hands, self._faces, strict=True)
        }
        read = sorted((die.colour, die.value) for die in throw.reading.dice)
        if not throw.accepted or read != sorted((colour, face) for colour in right for face in right[colour]):
            self.flow.in_background(partial(keep_correction, self.computer.data_dir, throw, right), bool)

    def _read_photo(self, photo: File) -> None:
        if not _READING.acquire(blocking=False):
            return self.flow.say(L_("Another photo is still being read. Send this one afterwards."))
        if not self.game.live:  # it ends a break, as a typed throw does
            self.game.toggle_pause()
        ticket = self.game.table.ticket
        wanted: dict[str, int] = {hand.colour: hand.dice for hand in self._hands}
        self.flow.mention(L_("Reading the photo…"))

        def read() -> "Throw":
            try:
                return _photo_reader(self.game).read(photo.read(), ticket, wanted)
            finally:
                _READING.release()

        return self.flow.in_background(read, self._take_photo)

    def _take_photo(self, throw: "Throw") -> None:
        self._photo = throw
        if self not in self.flow.scenes:
            self.flow.say(L_("The photo was not used: the game had moved on before it was read."))

    def tick(self, now: float) -> None:
        self._unseen_until = min(self._unseen_until, now + REACTION_S)
        if self._photo and self.game.live:
            throw, self._photo, ticket = self._photo, None, self.game.table.ticket
            self._typed = []  # the camera's refusals never interrupt typing, but a photo asks for an answer
            self.flow.notice = None  # that it is being read
            self.on_throw(throw if throw.ticket == ticket else replace(throw, ticket=ticket))
            self.flow.touch()

    def _type(self, face: int) -> None:
        if (doubts := self._doubted) and (guess := self._guess()):
            if not self._too_soon():
                doubts.answers[guess], doubts.picked = face, None
            if not self._guess():
                self._confirm(doubts)
        elif (hand := self._open_hand()) is not None:
            self._enter(hand, face)

    def _enter(self, hand: int, face: int) -> None:
        self._faces[hand].append(face)
        self._typed.append(hand)
        if all(len(faces) == each.dice for faces, each in zip(self._faces, self._hands, strict=True)):
            self._submit(typed=True)

    def _comes_next(self, face: int, command: Command) -> bool:
        hand = self._open_hand()
        if hand is None or self._doubted or not isinstance(command, c.Throw):
            return False
        return command.faces[hand][len(self._faces[hand])] == face

    def _erase(self) -> None:
        if (doubts := self._doubted) and (doubts.answers or doubts.picked):
            doubts.picked = doubts.answers.popitem()[0] if doubts.answers else None
        elif self._typed:
            self._faces[self._typed.pop()].pop()
        elif any(self._faces) and not self._guess():  # the sure dice are not on screen beside a guess
            next(faces for faces in reversed(self._faces) if faces).pop()

    def _roll(self) -> None:
        self.roll_for([hand.thrower for hand in self._hands])

    def unrolled(self) -> list[int]:
        """The throwers who may roll on a phone: nobody, while real dice are being read or typed."""
        if self._typed or self._doubted or (self.session.devices.wired and self._camera_reads()):
            return []
        return [hand.thrower for hand, faces in zip(self._hands, self._faces, strict=True) if not faces]

    def roll_for(self, throwers: Collection[int]) -> None:
        """The throw is made once no hand is missing."""
        self.flow.outdate()  # a die that is being typed for one of these hands would go to the next
        for hand, faces in zip(self._hands, self._faces, strict=True):
            if hand.thrower in throwers:
                faces += [self.computer.rng.choice(_FACES) for _die in range(hand.dice - len(faces))]
        if self._open_hand() is None:
            self._submit()

    def on_throw(self, throw: "Throw") -> None:
        # Typing is not interrupted, but a guess that is still open is about dice that have since moved.
        if self._typed and not throw.accepted and not self._guess():
            return
        doubts = Doubts(throw, [(hand.colour, hand.dice) for hand in self._hands])
        self._faces = doubts.sure
        self._typed, self._seen = [], throw
        self._unseen_until = -math.inf if self.flow.scene is self else math.inf
        sure = None if throw.accepted else throw.sure_faces()
        if throw.accepted:
            self.flow.play(c.Throw(tuple(map(tuple, self._faces))), throw)
        elif sure and (outcome := sure_outcome(self.state, [sure[hand.colour] for hand in self._hands])):
            self.flow.play(outcome, throw)
            self.flow.say(L_("A die was unclear, but no value of it could change who threw highest."))
        else:
            self._doubted, self._readings = doubts, self._readings + 1
            self.session.devices.chime("wrong")

    def _outcomes(self, scene: TableScene) -> list[Offer]:
        state, offers = self.state, []
        winners = [command for command in legal_commands(state) if isinstance(command, c.NameWinner)]
        for number, command in enumerate(winners, 1):
            winner = command.winner
            if isinstance(self._pending, d.PickRepresentative):
                label, picture = member_name(state, winner), ("pawn", colour_of(state, self._pending.family))
            else:
                label, picture, number = (
                    family_name(state, winner),
                    ("crest", colour_of(state, winner)),
                    winner + 1,
                )
            offers.append(scene.move(f"winner:{winner}", label, command, number=number, picture=picture))
        return offers

    def _ask_outcome(self, flow: TableFlow) -> Scene:
        kicker = LazyText(self._kicker)
        if not isinstance(self._pending, d.Travel):
            return OneOf(flow, "throw-outcome", "", (kicker, L_("Who threw highest?")), self._outcomes)
        return AskNumber(
            flow,
            "move-total",
            (kicker, L_("How many squares in all, with both throws?")),
            lambda total: flow.play(c.MoveBy(total)),
            leads=lambda command: isinstance(command, c.MoveBy) and command.total,
        )

    def _kicker(self) -> str:
        state, pending = self.state, self._pending
        if isinstance(pending, d.Travel):
            return f"{player_label(state, pending.player)} · " + _("on the highway, talking to nobody")
        if not isinstance(pending, d.OpeningThrow):
            return f"{family_label(state, pending.family)} · " + _("who will represent you?")
        if state.rules.no_tokens:
            return _("Your tokens are on the screen alone")
        return _("Hand out each family's Hogar and the tokens shown here")

    def _title(self) -> str:
        pending = self._pending
        if isinstance(pending, d.Travel):
            if pending.first is None:
                return _("Throw two dice: the first of two throws")
            return _("That makes {n}. Throw them again", n=pending.first)
        if isinstance(pending, d.OpeningThrow):
            if len(pending.families) < len(self.state.families):
                return _("A tie! Only these families throw again")
            return _("Throw all {n} dice: the highest total starts", n=sum(hand.dice for hand in self._hands))
        if pending.leaders:
            return _("Now the rest throw; the best so far is {n}", n=pending.best)
        if isinstance(self.game.table.move(self.game.position)[1].events[0], events.DiceThrown | events.Tied):
            return _("A tie! Throw again")
        return _("All at once, throw two dice of your colour")

    def _body(self, viewer: Viewer) -> list[Block]:
        hands = _hands_shown(self.state, self._faces, self._open_hand())
        if not self._doubted:
            return [hands]
        guesses, tray = self._guesses(), self._doubted.picture(viewer)
        if not guesses:
            return [Group((hands, tray), (2, 1))]
        picks = [
            self.offer(
                f"doubt:{n}",
                _("Change"),
                partial(setattr, self._doubted, "picked", guess),
                selected=guess == self._guess(),
            )
            for n, guess in enumerate(guesses)
        ]
        cards = self._doubted.cards(guesses, picks)
        if viewer.role != "audience":
            return [cards, tray]
        return [Group((cards, tray), (len(guesses), 1))]

    def step(self, viewer: Viewer) -> Step:
        kicker, title = self._kicker(), self._title()
        note = (
            _("The camera reads the tray; or type the dice.") if self._camera_reads() else _("Type each die.")
        )
        if self._doubted:
            title = str(self._doubted.throw.problem or title)
            note = _("Fix the tray, or type what is missing.")
        faces = (
            self.offer(
                f"face:{face}",
                str(face),
                partial(self._type, face),
                leads=partial(self._comes_next, face),
                number=face,
            )
            for face in _FACES
        )
        if self._open_hand() is None:
            offers = [self.offer("accept", _("Accept"), self._submit, default=True)]
        else:
            offers = [
                self.opens(
                    "outcome",
                    _("Outcome only"),
                    self._ask_outcome,
                    leads=lambda command: isinstance(command, c.NameWinner | c.MoveBy),
                ),
                # Beside a camera, an Enter out of habit must not invent the dice.
                self.offer(
                    "roll",
                    _("Roll here"),
                    self._roll,
                    default=not (self.entering or self._doubted or self._camera_reads()),
                ),
            ]
        if (doubts := self._doubted) and (values := [str(doubts.value(each)) for each in self._guesses()]):
            label, note = _("Yes, a {n}", n=values[0]), _("Confirm the guess, or type the right value.")
            if len(values) > 1:
                label = _("Yes: {values}", values=", ".join(values))
                note = _("A number changes the framed die.")
            # In place of «Roll here», which comes back once the guesses are answered or cleared.
            offers[-1] = self.offer("accept", label, partial(self._confirm, doubts), default=True)
        if self.entering or self._doubted:
            offers.insert(
                0,
                self.offer("back", _("Clear"), self._clear, leads=lambda _command: self._doubted is not None),
            )
            note = note if self._doubted else ""
        body, pending = self._body(viewer), self._pending
        if (
            isinstance(pending, d.Travel)
            and not self.state.players[pending.player].square
            and not self._doubted
        ):
            task = task_block(self, viewer, pending.player, LazyText(road_task, self.state, pending.player))
            body = [Group((*body, task), (1, 2))]
        if viewer.role == "facilitator":
            label = _("Take a photo of the dice")
            body.append(self.upload("photo", label, self._read_photo, kind="photo", busy=_READING.locked()))
        return Step(
            about=self.asking or (f"traveller:{pending.player}" if isinstance(pending, d.Travel) else ""),
            kicker=kicker,
            title=title,
            body=tuple(body),
            pad=(*faces, self.offer("erase", "←", self._erase)),
            offers=tuple(offers),
            note=note,
        )
