"""What things are called, in the present language."""

import math
import re
from collections.abc import Iterable
from fractions import Fraction

from companion._i18n import N_, _, language, ngettext, room_language
from companion.engine import Account, Card, CardKind, Desafio, Edition, Player, Role, Share, State, Tokens

_ROLES: dict[tuple[Role, bool | None], str] = {
    ("father", False): N_("Father"),
    ("mother", True): N_("Mother"),
    ("elder", None): N_("Elder child"),
    ("elder", False): N_("Elder son"),
    ("elder", True): N_("Elder daughter"),
    ("younger", None): N_("Younger child"),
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
# Before this sound Spanish says «e» for «y»: «Padre e Hijo menor», but «agua y hielo».
_I_SOUND = re.compile(r"\W*h?[ií](?![aeouáéóú])", re.IGNORECASE)
# Only these are known to take the article: another edition's family may be «Las Tejedoras» or «Casa Azul».
_WITH_ARTICLE = {
    "Financieros",
    "Artesanos-Artistas",
    "Proveedores de Servicios Digitales",
    "Agricultores",
    "Financiers",
    "Artisans-Artists",
    "Digital Service Providers",
    "Farmers",
}
_CARDS = {"desafio": "Desafío", "reto": "Reto familiar", "coperacha": "Coperacha"}
_SHARES = {
    Fraction(1): N_("all"),
    Fraction(1, 2): N_("half"),
    Fraction(1, 3): N_("a third"),
    Fraction(2, 3): N_("two thirds"),
    Fraction(1, 4): N_("a quarter"),
    Fraction(1, 6): N_("a sixth"),
}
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
    """The card on the table, in the room's language whoever looks at it."""
    card = state.card
    if card is None or card.index is None:
        return None
    return state.edition.in_language(room_language()).deck(card.kind)[card.index]


def family_name(state: State, family: int) -> str:
    return spoken(state).families[family].name


def family_names(state: State, families: Iterable[int]) -> str:
    return listed(family_name(state, family) for family in families)


def the_family(state: State, family: int) -> str:
    """The name as it goes inside a sentence: «los Financieros». See `capitalised`."""
    name = family_name(state, family)
    return _("the {family}", family=name) if name in _WITH_ARTICLE else name


def the_families(state: State, families: Iterable[int]) -> str:
    return listed(the_family(state, family) for family in families)


def capitalised(sentence: str) -> str:
    """For a sentence that may begin with `the_family`."""
    first = len(sentence) - len(sentence.lstrip("¡¿«"))
    return sentence[:first] + sentence[first : first + 1].upper() + sentence[first + 1 :]


def tile_name(state: State, tile: int) -> str:
    return spoken(state).tiles[tile].name


def role_name(player: Player) -> str:
    female = {"father": False, "mother": True}.get(player.role, player.female)
    return _(_ROLES[player.role, female])


def role_options() -> list[tuple[tuple[Role, bool | None], str]]:
    """Each `role` and `female` that a player may have, with its name."""
    return [(role, _(name)) for role, name in _ROLES.items()]


def short_name(player: Player) -> str:
    """For where the family is plain from the context."""
    return player.name or role_name(player)


def _namesakes(state: State, number: int) -> list[Player]:
    name = state.players[number].name.casefold()
    return [other for n, other in enumerate(state.players) if n != number and other.name.casefold() == name]


def member_name(state: State, number: int) -> str:
    """Like `short_name`, and tells apart two of one family who would be called the same."""
    player = state.players[number]
    name = short_name(player)
    alike = [
        other
        for other in _namesakes(state, number)
        if other.family == player.family and short_name(other).casefold() == name.casefold()
    ]
    if not alike:
        return name
    if any(role_name(other) == role_name(player) for other in alike):
        return player_name(state, number)
    return f"{player.name} ({role_name(player)})"


def player_name(state: State, number: int) -> str:
    """The name, with as much of family and role as it takes to be nobody else's."""
    player, namesakes = state.players[number], _namesakes(state, number)
    if player.name and not namesakes:
        return player.name
    family = family_name(state, player.origin)
    if player.name and any(other.origin == player.origin for other in namesakes):
        return f"{player.name} ({role_name(player)}, {family})"
    return f"{short_name(player)} ({family})"


def account_name(state: State, account: Account) -> str:
    if account.kind == "family":
        return family_name(state, account.index)
    if account.kind == "traveller":
        return player_name(state, account.index)
    return "Bazar" if account.kind == "bazar" else _("Bank")


def option_label(option: int) -> str:
    """A number, as B, C and D sound alike when shouted in Spanish."""
    return str(option + 1)


def answer_text(card: Desafio) -> str:
    """The sentence that gives a Desafío's answer; empty for an open question that has none."""
    if card.options:
        text = _full_stop(card.options[card.answer])
        return _("The answer is number {n}: {text}", n=option_label(card.answer), text=text)
    return _("The answer: {text}", text=_full_stop(card.solution)) if card.solution else ""


def _full_stop(text: str) -> str:
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."


def resource_name(resource: str) -> str:
    return _(_RESOURCES[resource])


def card_name(kind: CardKind) -> str:
    return _CARDS[kind]


def term_name(kind: str) -> str:
    return _(_TERMS[kind])


def listed(items: Iterable[str]) -> str:
    """As in «a, b and c»."""
    *most, last = [*items] or [""]
    if most and _I_SOUND.match(last):
        return _("{most} and {word_in_i}", most=", ".join(most), word_in_i=last)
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


def share_words(share: Share) -> str:
    """A share as it is said inside a sentence: «la mitad», «el 20%»."""
    if (fraction := Fraction(*share)) in _SHARES:
        return _(_SHARES[fraction])
    figures = share_text(share)
    return _("{percentage}", percentage=figures) if figures.endswith("%") else figures


def rounding_text(share: Share, whole: int, up: bool = True) -> str:
    """R4: how a part was worked out, as in «1/3 of 7, rounded up». Exact parts say no more."""
    part = _("{share} of {whole}", share=share_text(share), whole=whole)
    if share.of(whole) == share.floor_of(whole):
        return part
    return _("{part}, rounded up", part=part) if up else _("{part}, rounded down", part=part)


def points_label(points: float) -> str:
    return f"{points_text(points)} {'pt' if abs(points) == 1 else 'pts'}"


def points_text(points: float) -> str:
    return f"{points:g}".replace("-", "−")


def signed_points(points: float) -> str:
    return ("+" if points > 0 else "") + points_text(points)


def clock_text(seconds: float) -> str:
    """m:ss, rounded up so that 0:00 means zero; overtime has a plus."""
    minutes, rest = divmod(abs(math.ceil(seconds)), 60)
    return f"{'+' if seconds <= -1 else ''}{minutes}:{rest:02}"
