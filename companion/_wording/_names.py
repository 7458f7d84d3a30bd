"""What things are called, in the present language."""

import math
from collections.abc import Iterable

from companion._i18n import N_, _, language, ngettext
from companion.engine import Account, Card, CardKind, Edition, Player, Share, State, Tokens

_ROLES = {
    ("father", False): N_("Father"),
    ("mother", True): N_("Mother"),
    ("elder", False): N_("Elder son"),
    ("elder", True): N_("Elder daughter"),
    ("younger", False): N_("Younger son"),
    ("younger", True): N_("Younger daughter"),
}
_RESOURCES = {
    "yellow": N_("Yellow"),
    "red": N_("Red"),
    "white": N_("White"),
    "blue": N_("Blue"),
    "coltan": N_("Coltán"),
}
_CARDS = {"desafio": "Desafío", "reto": "Reto familiar", "coperacha": "Coperacha"}
_TERMS = {
    "rooms": N_("Rooms or búnker"),
    "workshop": N_("Taller"),
    "awards": N_("Awards"),
    "hires": N_("Hires"),
    "travelling": N_("On the highway"),
    "crossed": N_("Crossed"),
}


def spoken(state: State) -> Edition:
    """The game's edition, in the present language if it has it."""
    return state.edition.in_language(language())


def drawn_card(state: State) -> Card | None:
    card = state.card
    return None if card is None or card.index is None else spoken(state).deck(card.kind)[card.index]


def family_name(state: State, family: int) -> str:
    return spoken(state).families[family].name


def family_names(state: State, families: Iterable[int]) -> str:
    return listed(family_name(state, family) for family in families)


def tile_name(state: State, tile: int) -> str:
    return spoken(state).tiles[tile].name


def role_name(player: Player) -> str:
    female = player.role == "mother" or (player.female and player.role != "father")
    return _(_ROLES[player.role, female])


def short_name(player: Player) -> str:
    """For where the family is plain from the context."""
    return player.name or role_name(player)


def player_name(state: State, number: int) -> str:
    player = state.players[number]
    return player.name or f"{role_name(player)} ({family_name(state, player.origin)})"


def account_name(state: State, account: Account) -> str:
    if account.kind == "family":
        return family_name(state, account.index)
    if account.kind == "traveller":
        return player_name(state, account.index)
    return "Bazar" if account.kind == "bazar" else _("Bank")


def resource_name(resource: str) -> str:
    return _(_RESOURCES[resource])


def card_name(kind: CardKind) -> str:
    return _CARDS[kind]


def term_name(kind: str) -> str:
    return _(_TERMS[kind])


def listed(items: Iterable[str]) -> str:
    """As in «a, b and c»."""
    *most, last = [*items] or [""]
    return _("{most} and {last}", most=", ".join(most), last=last) if most else last


def tokens_text(tokens: Tokens) -> str:
    parts = (
        ngettext("{n} yellow", "{n} yellows", tokens.yellow),
        ngettext("{n} red", "{n} reds", tokens.red),
        ngettext("{n} white", "{n} whites", tokens.white),
        ngettext("{n} blue", "{n} blues", tokens.blue),
        f"{tokens.coltan} Coltán",
    )
    return listed(part for part, count in zip(parts, tokens, strict=True) if count) or _("nothing")


def value_text(value: int) -> str:
    return ngettext("{n} token", "{n} tokens", value)


def share_text(share: Share) -> str:
    numerator, denominator = share
    if numerator == denominator or (denominator > 4 and 100 * numerator % denominator == 0):
        return f"{100 * numerator // denominator}%"
    return f"{numerator}/{denominator}"


def points_label(points: float) -> str:
    return f"{points_text(points)} {'pt' if abs(points) == 1 else 'pts'}"


def points_text(points: float) -> str:
    return f"{points:g}".replace("-", "−")


def clock_text(seconds: float) -> str:
    """m:ss, rounded up so that 0:00 means zero; overtime has a plus."""
    minutes, rest = divmod(abs(math.ceil(seconds)), 60)
    return f"{'+' if seconds <= -1 else ''}{minutes}:{rest:02}"
