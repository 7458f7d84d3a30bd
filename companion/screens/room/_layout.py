"""How a table is laid: who sits where, and what lies in front of them."""

from companion._i18n import _
from companion._signs import heap, pawn, sign
from companion._wording import listed, short_name, the_family, tile_name
from companion.engine import State
from companion.screens._blocks import family_box
from companion.ui import Block, Group, Words, side_by_side


def _traveller(state: State, number: int) -> str:
    player = state.players[number]
    who = f"{pawn(state, number)} {short_name(player)}"
    if player.place == "crossed":
        where = _("{who}, in the nuevo mundo", who=who)
    elif player.homeward:
        where = _("{who}, square {n}, homeward", who=who, n=player.square)
    else:
        where = _("{who}, square {n}", who=who, n=player.square)
    return f"{where}: {heap(player.haul)}" if player.haul.value and not state.rules.no_tokens else where


def family_layout(state: State, family: int) -> Group:
    held = state.families[family]
    names = (
        listed(short_name(state.players[n]) for n in state.at_home(family))
        if held.standing
        else _("Disbanded")
    )
    awards = [f"{held.awards}{sign('award')}"] if held.awards else []
    things = ", ".join([*(tile_name(state, tile) for tile in held.tiles), *awards])
    away = [
        _traveller(state, n)
        for n, player in enumerate(state.players)
        if player.family == family and player.place in ("highway", "crossed")
    ]
    tokens = heap(held.tokens) if held.standing and not state.rules.no_tokens else ""
    lines = Words(names), Words(tokens, "heading"), Words(things, "note"), Words("\n".join(away), "accent")
    return family_box(state, family, (line for line in lines if line.text))


def table_layout(state: State) -> tuple[Block, ...]:
    """The families stand in the order in which they sit."""
    shared = [] if state.rules.no_tokens else [f"{sign('stall')} Bazar: {heap(state.bazar)}"]
    if state.round:
        shared.append(_("The Estado is with {family}.", family=the_family(state, state.order[0])))
    families = side_by_side(family_layout(state, family) for family in state.order)
    return families, Words("     ".join(shared), "caption")
