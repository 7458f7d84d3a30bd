"""A phone that has no seat yet, or asks for another."""

from functools import partial

from msgspec.structs import replace

from companion._i18n import L_, _
from companion._signs import colour_of, family_label
from companion._wording import role_name, short_name
from companion.computer import ComputerFlow
from companion.engine import FAMILIES, MAX_NAME, MAX_PLAYERS, State
from companion.screens._blocks import family_box
from companion.screens._workshop_scene import WorkshopScene
from companion.screens.player._polling import lobby_blocks
from companion.ui import Block, Choices, Offer, Step, Viewer, Words
from companion.workshop import MAX_PEOPLE, MAX_TABLES, Draw, Guest, Requests, Workshop, Workshops, same_name


class VisitorScene(WorkshopScene):
    """For a phone with no seat. The facilitator's last answer to it stays in view until it asks again."""

    page = False

    def __init__(self, flow: ComputerFlow, phone: str, workshops: Workshops, requests: Requests) -> None:
        super().__init__(flow, workshops, requests)
        self.phone = phone

    @property
    def workshop(self) -> Workshop:
        return self.workshops.of(self.phone)

    @property
    def own_name(self) -> str:
        return self.workshop.guests[self.phone].name

    def answer(self) -> list[Block]:
        answer = self.requests.answers.get(self.phone)
        return [Words(str(answer), "alert")] if answer else []

    def leave(self, label: str) -> Offer:
        return self.offer("leave", label, partial(self.workshops.remove, self.phone))

    def serve(self) -> Offer:
        page = partial(AskToHost, phone=self.phone, workshops=self.workshops, requests=self.requests)
        return self.opens("serve", _("Host a table, or be its screen"), page)

    def by_family(self, state: State, offers: dict[int, Offer]) -> list[Block]:
        """An offer for each of some players."""
        return [
            family_box(state, family, [Choices(own)])
            for family in FAMILIES
            if (own := tuple(offer for n, offer in offers.items() if state.players[n].family == family))
        ]


class AskToHost(VisitorScene):
    """Asks to be a table's host, or its screen."""

    name = "serving"
    _table, _typed = 1, ""

    def _host(self) -> None:
        guest = self.workshop.guests.get(self.phone)
        if name := " ".join((guest.name if guest else self._typed).split()):
            self.requests.ask(self.phone, "host", name=name, table=self._table)
        else:
            self.flow.say(L_("Type your name first."))

    def step(self, viewer: Viewer) -> Step:
        workshop = self.workshop
        numbers = [each.number or 1 for each in workshop.tables.values()] or (
            workshop.draw.numbers if workshop.draw else range(1, MAX_TABLES + 1)
        )
        self._table = self._table if self._table in numbers else numbers[0]
        tables = [(n, _("Table {n}", n=n)) for n in numbers]
        body: list[Block] = [
            self.pick("table", _("Which table?"), tables, self._table, self.setter("_table"))
        ]
        if numbers[1:]:
            if self.phone not in workshop.guests:
                body.append(self.line("name", _("Your name"), self._typed, MAX_NAME, self.setter("_typed")))
            detail = _("You do not play: your phone runs the table")
            body.append(
                Choices((self.offer("host", _("I am its host"), self._host, detail=detail),), columns=1)
            )
        screen = self.offer(
            "screen",
            _("This is its screen"),
            lambda: self.requests.ask(self.phone, "screen", table=self._table),
            detail=_("A tablet or a laptop that the whole table can see"),
        )
        return Step(
            title=_("Host a table, or be its screen"),
            body=(*body, Choices((screen,), columns=1)),
            offers=(self.back(),),
        )


class Join(VisitorScene):
    name = "join"
    _typed = _namesake = ""

    def _join(self) -> None:
        workshop, name = self.workshop, " ".join(self._typed.split())
        others = {} if workshop.tables else workshop.people  # in a game, the seat is chosen next
        alike = (
            phone for phone, other in others.items() if same_name(other, name) and workshop.has_heard(phone)
        )
        self._namesake = next(alike, "")
        if not name:
            self.flow.say(L_("Type your name first."))
        elif self._namesake:
            return
        elif not self.workshops.admit(self.phone, Guest(name)):
            self.flow.say(L_("Every place is taken. Share a phone with your family."))
            self.workshops.flow.say(L_("{name} could not come in: there are too many phones.", name=name))
        else:
            self.requests.answers.pop(self.phone, None)
            if not workshop.tables and len(workshop.people) > MAX_PEOPLE:
                self.workshops.flow.say(
                    L_("A room holds {n}. Waiting for a place: {names}", n=MAX_PEOPLE, names=name)
                )

    def step(self, viewer: Viewer) -> Step:
        body: list[Block] = [
            *self.answer(),
            self.line("name", _("Your name"), self._typed, MAX_NAME, self.setter("_typed")),
            Choices((self.offer("join", _("Join the game"), self._join, default=True),), "row"),
        ]
        if not self.workshop.tables and (taken := self.workshop.people.get(self._namesake)):
            mine = partial(self.requests.ask, self.phone, "phone", name=taken, replaces=self._namesake)
            body += [
                Words(_("{name} is already in. Are you someone else? Add a surname.", name=taken), "alert"),
                Choices((self.offer("mine", _("It is me: give me my seat back"), mine),), "row"),
            ]
        facilitate = partial(self.requests.ask, self.phone, "facilitator")
        return Step(
            kicker=_("The game of the collaborative economy"),
            title=_("Come in! What is your name?"),
            body=tuple(body),
            offers=(self.offer("facilitate", _("I am the facilitator"), facilitate), self.serve()),
        )


class DoorClosed(VisitorScene):
    name = "closed"

    def step(self, viewer: Viewer) -> Step:
        return Step(
            title=_("The door is closed"),
            body=(*self.answer(), Words(_("Ask the facilitator to let you in."), picture=("gate",))),
        )


class AwaitingAnswer(VisitorScene):
    name = "asking"

    def step(self, viewer: Viewer) -> Step:
        request = self.requests.waiting[self.phone]
        if request.kind == "facilitator":
            how = _("At the computer, open «Phones» and accept this number.")
        else:
            how = _("Tell the facilitator this number, and you are in once it is accepted.")
        return Step(
            kicker=request.name,
            title=_("Phone {code}", code=request.code),
            body=(Words(how, "card"),),
            offers=(self.offer("back", _("Cancel"), partial(self.requests.waiting.pop, self.phone)),),
        )


class Lobby(VisitorScene):
    """While no game of this phone's workshop is open."""

    name = "lobby"

    def _waiting(self) -> Step:
        offers = [self.leave(_("Change my name"))]
        if self.workshops.active is not self.workshop:
            wait = _("The game on the TV is another group's. Your place in yours is kept.")
            cross = partial(self.workshops.admit, self.phone, Guest(self.own_name))
            if not self.workshops.active.register.closed:
                offers.append(self.offer("other-group", _("I play in that game"), cross))
        elif self.own_name in self.workshop.without_a_place:
            wait = _("Every place is taken. The facilitator knows that you are waiting: talk to them.")
        elif self.workshop.guests[self.phone].seats:
            wait = _("Your place is kept. Wait for the facilitator to open a game.")
        else:
            wait = _("Your family and your role will show here as soon as they are drawn.")
        return Step(
            title=_("You are in, {name}!", name=self.own_name),
            body=(
                *self.answer(),
                Words(wait, "card", ("gate",)),
                *lobby_blocks(self, self.workshop, self.phone),
            ),
            offers=(*offers, *([self.serve()] if len(self.workshop.people) > MAX_PLAYERS else [])),
        )

    def _on_the_list(self, draw: Draw) -> Step:
        """The facilitator has typed names, and one of them may be this person's."""
        likely = draw.listed_as(self.phone, self.own_name)
        seats = {
            n: self.offer(
                f"seat:{n}",
                short_name(draw.players[n]),
                partial(draw.seat, self.phone, n, self.own_name),
                detail=_("Table {n}", n=draw.tables[n]) if draw.numbers[1:] else "",
            )
            for n in likely or draw.typed()
        }
        other = self.offer("not-listed", _("I am someone else"), partial(draw.say_not_listed, self.phone))
        return Step(
            name="on-the-list",
            kicker=self.own_name,
            title=_("Are you on the list? Tap your name."),
            body=tuple(self.by_family(replace(self.state, players=tuple(draw.players)), seats)),
            offers=(self.leave(_("Change my name")), *([other] if likely else [])),
            note=""
            if likely
            else _("If you are not, the facilitator knows that you are waiting: talk to them."),
        )

    def step(self, viewer: Viewer) -> Step:
        draw = self.workshop.draw
        if not draw or self.phone not in draw.seats:
            return self._on_the_list(draw) if draw and draw.typed() else self._waiting()
        seat, offers = draw.seats[self.phone], [self.leave(_("Change my name"))]
        me = draw.players[seat]
        for id_, female, label in (("child", True, _("I am a daughter")), ("son", False, _("I am a son"))):
            if me.is_child and me.female != female:
                say = partial(draw.players.__setitem__, seat, replace(me, female=female))
                offers.append(self.offer(id_ if me.female is None else "child", label, say))
        others = [draw.players[n] for n in draw.at(draw.tables[seat], me.family) if n != seat]
        role = Words(role_name(me), "headline", ("pawn", colour_of(self.state, me.family)))
        relatives = (Words(" · ".join(filter(None, (role_name(p), p.name)))) for p in others)
        card = family_box(self.state, me.family, (role, *relatives))
        return Step(
            name="family",
            title=_("{name}, go to table {n}", name=self.own_name, n=draw.tables[seat])
            if draw.numbers[1:]
            else _("{name}, this is your family", name=self.own_name),
            body=(card, *lobby_blocks(self, self.workshop, self.phone)),
            offers=(*offers, *([self.serve()] if draw.numbers[1:] else [])),
            note=_(
                "Sit with them. The game is played on the table: this phone will tell you when it is needed."
            ),
        )


class ChooseSeat(VisitorScene):
    """In a game under way, where only the facilitator gives a seat."""

    name = "choose-seat"
    _looking_at = ""

    def _game(self) -> str:
        """The table whose seats are listed: the one chosen, or the phone's own, or one that has its name."""
        workshop, own = self.workshop, self.workshop.table_of(self.phone)
        if self._looking_at in workshop.tables:
            return self._looking_at
        named = (
            game
            for game, session in workshop.tables.items()
            for player in session.game.state.players
            if player.place != "absent" and same_name(player.name, self.own_name)
        )
        return workshop.name_of(own) if own else next(named, workshop.smallest)

    def step(self, viewer: Viewer) -> Step:
        workshop, name, seated = self.workshop, self.own_name, self is not self.flow.root
        game = self._game()
        state = workshop.tables[game].game.state
        ask = partial(self.requests.ask, self.phone, name=name, game=game)
        holders = {
            n: workshop.holder(game, n) for n, player in enumerate(state.players) if player.place != "absent"
        }
        seats = {
            n: self.offer(
                f"seat:{n}",
                short_name(state.players[n]),
                partial(ask, "seat", player=n),
                detail=_("Has a phone") if holder else "",
            )
            for n, holder in holders.items()
            if holder != self.phone
        }
        body = self.answer()
        if len(likely := [n for n in seats if same_name(state.players[n].name, name)]) == 1:
            mine = partial(ask, "seat", player=likely[0])
            family = family_label(state, state.players[likely[0]].family)
            offer = self.offer("mine", _("It is me: give me my seat back"), mine, detail=family, default=True)
            body.append(Choices((offer,), columns=1))
        offers = [self.leave(_("Change my name")), *([self.back()] if seated else [])]
        if workshop.several:
            tables = [(each, _("Table {n}", n=session.number)) for each, session in workshop.tables.items()]
            body.append(self.pick("table", _("Which table?"), tables, game, self.setter("_looking_at")))
            offers += [] if seated else [self.serve()]
        if workshop.playing and not seated:
            arrival = self.offer("arrival", _("I have just arrived"), partial(ask, "arrival"))
            if workshop.several:  # what most people need comes before the tables
                body.insert(-1, Choices((arrival,), "row"))
            else:
                offers.append(arrival)
        return Step(
            about=game,
            kicker=name,
            title=_("Which seat do you ask for?")
            if seated
            else _("The game has begun. Which player are you?"),
            body=(*body, *self.by_family(state, seats)),
            offers=tuple(offers),
        )
