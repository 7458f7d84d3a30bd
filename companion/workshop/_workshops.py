"""The computer's workshops: today's, the past ones, and the table that the TV shows."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from companion._errors import CompanionError
from companion._i18n import LANGUAGES, _, speaking
from companion.computer import Computer, ComputerFlow
from companion.session import CREDIT_S, Session, TableFlow
from companion.table import SavedGame, Table
from companion.ui import Viewer
from companion.workshop._polls_left_open import close_polls
from companion.workshop._register import FILE_NAME, Guest, Register, RegisterFile
from companion.workshop._workshop import Workshop

_PAST_KEPT = 50


def _name(table: Table) -> str:
    assert table.path
    return table.path.name


class Workshops:
    """`opened` is the workshop whose tables are open, or else today's. `shown` is the table on the TV.

    With none, the TV and the facilitator are in `front`: the first screen, set-up and the past games.
    With several tables, `front` is the room, and each phone of the facilitator's may be `visiting` one.
    """

    def __init__(self, computer: Computer) -> None:
        self.computer, self.front = computer, ComputerFlow(computer)
        self.file = RegisterFile(computer.data_dir / FILE_NAME, computer.loop)
        self.today = self.opened = Workshop(self.file.contents.register)
        self.shown: Session | None = None
        self.visiting: dict[str, Session] = {}
        computer.shelf.reserve(name for games in self._all_games() for name in games)

    def _all_games(self) -> list[list[str]]:
        return [games for each in (self.today.register, *self.file.contents.past) for games in each.games]

    @property
    def tv(self) -> ComputerFlow:
        return self.shown.host if self.shown else self.front

    @property
    def flow(self) -> ComputerFlow:
        """Where the workshop is run from. A host never shares it."""
        return self.front if self.opened.several else self.tv

    def flow_of(self, viewer: Viewer) -> ComputerFlow | None:
        """None for a phone that has a flow of its own."""
        if viewer.role == "audience":
            return self.tv
        if viewer.role == "facilitator":
            return self.visiting[viewer.seat].host if viewer.seat in self.visiting else self.flow
        session = self.opened.served_by(viewer.seat) if viewer.role != "player" else None
        return session.host if session else None

    def viewer(self, phone: str, language: str = "") -> Viewer:
        if self.is_facilitator(phone):
            return Viewer("facilitator", language, phone)
        if self.opened.served_by(phone) and self.opened is self.active:
            return Viewer("screen" if self.opened.guests[phone].screen else "host", language, phone)
        return Viewer("player", language, phone)

    @property
    def tables(self) -> list[Session]:
        return list(self.opened.tables.values())

    @property
    def active(self) -> Workshop:
        """The one that a new phone joins. A past workshop that was over already is only being read."""
        reading = self.opened.found_finished
        idle = all((reading and each.game.state.finished) or each.coach for each in self.tables)
        return self.today if idle else self.opened

    def of(self, phone: str) -> Workshop:
        return self.today if phone in self.today.guests else self.active

    def is_facilitator(self, phone: str) -> bool:
        guest = self.today.guests.get(phone)
        return phone in self.computer.network.consoles or bool(guest and guest.facilitator)

    def admit(self, phone: str, guest: Guest) -> bool:
        """A phone belongs to one workshop, so it leaves any other."""
        self.remove(phone)
        return (self.today if guest.facilitator else self.active).admit(phone, guest)

    def appoint(self, phone: str, table: int) -> str:
        """Make a guest that table's host, in place of a player. Gives the phone that was, if any."""
        workshop = self.active
        guest, draw, former = workshop.guests[phone], workshop.draw, workshop.host_of(table)
        if former not in ("", phone):
            del workshop.guests[former]
        if draw and phone in draw.seats and draw.can_spare(draw.seats[phone]):
            draw.drop(draw.seats[phone])
        guest.host = table
        self.computer.touch()
        return former

    def remove(self, phone: str) -> None:
        for register in (self.today.register, *self.file.contents.past):
            register.guests.pop(phone, None)

    @property
    def failing_to_save(self) -> list[Session]:
        return [session for session in self.tables if session.game.save_warning()]

    @property
    def register_unsaved(self) -> bool:
        """Whether names, seats or poll answers would be lost with the program."""
        return self.file.failed and bool(self.today.guests or self.opened.guests)

    def save_warning(self) -> str:
        if failing := self.failing_to_save:
            return failing[0].game.save_warning()
        if self.register_unsaved:
            return _("The phones' seats are not being saved: free or check the disk.")
        return ""

    def players_save_warning(self, flow: ComputerFlow) -> str:
        """One for all that a phone can send: a pledge, a proposal, a guess, a line, a poll or a name."""
        if self.register_unsaved or (isinstance(flow, TableFlow) and flow.game.save_warning()):
            return _("The computer cannot save right now. If it stops, what you send must be sent again.")
        return ""

    # Opening and closing tables

    def begin(self, tables: Sequence[tuple[Table, Mapping[str, int]]]) -> None:
        """Today's group starts these games at the same time, each with its seats by phone."""
        self.close_tables()
        for table, seats in tables:
            for phone, player in seats.items():
                self.today.guests[phone].seats[_name(table)] = player
        self.today.register.games.append([_name(table) for table, _seats in tables])
        for guest in self.today.guests.values():
            guest.new = False
        self._open(self.today, [table for table, _seats in tables], self.today.last_games)

    def practise(self, table: Table) -> Session:
        """Show a game that belongs to no group. No phone is seated at it, once it has its `coach`."""
        self.close_tables()
        self._open(Workshop(Register(games=[[_name(table)]])), [table], [_name(table)])
        return self.tables[0]

    def reopen(self, path: Path, notices: list[str], *, resuming: bool = False) -> None:
        """Open a saved game, with those that were played at the same time. Raises `CompanionError`.

        A game that no workshop is known for is today's only if that has none, and is empty or `resuming`.
        """
        self.close_tables()
        shelf, today, past = self.computer.shelf, self.today.register, self.file.contents.past
        tables = [shelf.reopen(path, notices)]
        name = _name(tables[0])
        found = ((each, games) for each in (today, *past) for games in each.games if name in games)
        register, games = next(found, (None, [name]))
        if not register:
            ours = not today.games and (resuming or not self.today.people) and not tables[0].state.finished
            register = today if ours else Register()
            register.games.append(games)
            past.extend([] if ours else [register])
        for other in games:
            try:
                tables += [] if other == name else [shelf.reopen(path.with_name(other), notices)]
            except CompanionError as error:
                notices.append(str(error))
        self._open(self.today if register is today else Workshop(register), tables, games)

    def _open(self, workshop: Workshop, tables: Sequence[Table], games: Sequence[str]) -> None:
        """Several tables wait for the facilitator to start them."""
        self.opened, by_name = workshop, {_name(table): table for table in tables}
        workshop.tables = {
            game: Session(self.computer, by_name[game], number if games[1:] else 0)
            for number, game in enumerate(games, 1)
            if game in by_name
        }
        workshop.paused = workshop.gathering = workshop.several and bool(workshop.playing)
        workshop.found_finished = all(table.state.finished for table in tables)
        workshop.onlookers = {*workshop.guests} if workshop.found_finished else set()
        self.front.clear()
        self.front.notice = None
        self.wire(workshop.register.wired)
        self.show(None if workshop.several else self.tables[0])

    def wire(self, number: int) -> None:
        """The computer's buzzers and camera go to that table, or else to the first."""
        wired = self.opened.numbered(number) or self.tables[0]
        for session in sorted(self.tables, key=lambda each: each is wired):
            session.devices.use_the_computers(session is wired)
        self.opened.register.wired = wired.number or 1

    def show(self, shown: Session | None) -> None:
        """The TV, its keyboard and its sound go to that table, or to the room."""
        for session in self.tables:
            session.devices.audible = session is shown
        self.shown = shown
        self.computer.touch()

    def step_into(self, viewer: Viewer, table: Session | None) -> None:
        """Or back into the room. The keyboard takes the TV along, and a phone does not."""
        if viewer.role == "audience":
            self.show(table)
        elif table:
            self.visiting[viewer.seat] = table
        else:
            self.visiting.pop(viewer.seat, None)
        self.computer.touch()

    def close_tables(self) -> None:
        self.opened.polls.leave_tables()
        for session in self.tables:
            session.close()
        self.follow_saves()
        if self.opened.several:
            self.front.clear()
        self.opened.tables, self.visiting = {}, {}
        self.opened.paused = self.opened.gathering = False
        self.opened, self.shown = self.today, None
        self.computer.touch()

    def unfinished(self, notices: list[str]) -> tuple[Path, SavedGame] | None:
        """The game to offer for resuming: the last one, or any other of today's tables."""
        shelf, games = self.computer.shelf, self.today.last_games
        if (last := shelf.unfinished(notices)) or len(games) < 2:
            return last
        for path in (shelf.folder / name for name in games):
            with suppress(CompanionError):
                if not (game := shelf.read(path)).state.finished:
                    return path, game
        return None

    def close_old_polls(self) -> list[str]:
        """Those that a stop of the program left open. Gives what there is to tell of their saves."""
        self.computer.touch()
        return close_polls(self.file.contents, self.computer.shelf, self.opened.tables)

    # Groups

    def new_group(self, facilitator: str = "") -> list[str]:
        """Keep only those who came after the last game, and the `facilitator`'s phone that asks for this.

        Gives the other phones that were the facilitator's.
        """
        self.close_tables()
        self.computer.notices += self.close_old_polls()
        old, kept = self.today, self.file.contents
        self.today = self.opened = Workshop(Register())
        remotes = [phone for phone, guest in old.guests.items() if guest.facilitator and phone != facilitator]
        for phone in remotes:
            del old.guests[phone]
        for phone in [each for each, guest in old.guests.items() if each == facilitator or guest.new]:
            self.today.admit(phone, old.guests.pop(phone))
        kept.register, kept.past = self.today.register, [*kept.past, old.register][-_PAST_KEPT:]
        self.computer.touch()
        return remotes

    def _move_up(self, game: str, number: int) -> None:
        """Its report follows the screens to the number before, unless the table has a name of its own."""
        shelf, notices = self.computer.shelf, self.computer.notices
        with suppress(CompanionError):
            details = shelf.read(shelf.folder / game).workshop.details
            for code in LANGUAGES:
                with speaking(code):
                    was, now = _("Table {n}", n=number), _("Table {n}", n=number - 1)
                if details.table == was:
                    shelf.describe(shelf.folder / game, replace(details, table=now), notices)

    def forget(self, game: str) -> None:
        """A game has been deleted."""
        past = self.file.contents.past
        for games in (games for games in self._all_games() if game in games and games[2:]):
            for place in range(games.index(game) + 1, len(games)):
                self._move_up(games[place], place + 1)
        for workshop in (self.today, *map(Workshop, past)):
            if any(game in games for games in workshop.register.games):
                workshop.forget_game(game)
        past[:] = [register for register in past if register.games]

    # Keeping the tables informed

    def follow_saves(self) -> None:
        for name, session in list(self.opened.tables.items()):
            if (new := _name(session.game.table)) != name:
                self.opened.rename_game(name, new)

    def seat_people(self) -> list[str]:
        """Tell each table who sits there. Gives the phones whose player is no longer in the game."""
        network, workshop, unseated = self.computer.network, self.opened, []
        for each in (self.today, workshop):
            each.hear(network.present)
        if self.today.draw:
            self.today.draw.follow(self.today.people)
        remotes = {phone for phone in network.present if self.is_facilitator(phone)}
        remotes |= {console for console, answering in network.consoles.items() if answering}
        guests = (self.today.guests | workshop.guests).values()
        has_remote = bool(remotes) or any(guest.facilitator or guest.host for guest in guests)
        for game, session in workshop.tables.items():
            players, seats = session.game.state.players, {}
            for phone, guest in workshop.guests.items():
                if game not in guest.seats or guest.host:
                    continue
                if guest.seats[game] >= len(session.game.table.state.players):
                    del guest.seats[game]
                    unseated.append(phone)
                elif guest.seats[game] < len(players):
                    guest.name = players[guest.seats[game]].name or guest.name
                    seats[phone] = guest.seats[game]
            session.game.table.meet(*(workshop.guests[phone].name for phone in seats))
            workshop.note_mentions(session)
            session.seat(seats if network.url and workshop is self.active else {})
            running, expected = remotes, self.today.has_remote
            if session.number:
                host = workshop.host_of(session.number)
                running = {p for p in remotes if self.visiting.get(p) is session} | ({host} & network.present)
                expected = bool(host)
            session.remotes, session.has_remote = len(running), has_remote
            screens = network.present.intersection(workshop.screens_of(session.number))
            session.has_screen = session is self.shown or bool(screens)
            families = {phone: players[n].family for phone, n in session.seats.items()}
            session.devices.buzzers.gather({*families.values()}, CREDIT_S)
            answering = {family for phone, family in families.items() if phone in network.present}
            session.devices.cut_off = answering != {*families.values()} or (expected and not running)
        return unseated
