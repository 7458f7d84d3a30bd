"""Closing lines that players are still writing. They are kept with the game, and nobody else reads them."""

from companion._i18n import _, ngettext
from companion.session import Session
from companion.table import Table


def unsent_line(table: Table, player: int) -> str | None:
    return table.draft(f"closing:{player}", str)


def keep_unsent_line(table: Table, player: int, text: str | None) -> None:
    table.keep_draft(f"closing:{player}", text)


def what_phones_lose(session: Session, todays: bool = True) -> str:
    """A warning for before a finished game is closed; empty where no player has a phone.

    Only the phones of `todays` group stay in afterwards.
    """
    if not (session.game.state.finished and session.seats):
        return ""
    table, players = session.game.table, session.game.state.players
    waiting = sum(
        unsent_line(table, n) is not None or not table.workshop.commitment(players[n].family, n)
        for n in session.seats.values()
    )
    writing = ngettext(
        "{n} person has not sent their closing line.", "{n} people have not sent their closing line.", waiting
    )
    gone = _("The players' phones will no longer take closing lines or the poll. They keep the report.")
    if not todays:
        gone = _("The players' phones will no longer take closing lines or the poll, nor show the report.")
    return f"{writing} {gone}" if waiting else gone
