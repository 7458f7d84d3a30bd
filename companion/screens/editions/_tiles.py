"""The editor's pages for the Tabla de Valores."""

from functools import partial

from companion._i18n import L_, N_, _, speaking
from companion._signs import heap
from companion._wording import points_label, points_text
from companion.computer import ComputerFlow
from companion.editions import limits
from companion.engine import Tile, TileKind
from companion.screens.editions._draft import EditionDraft
from companion.screens.editions._page import DraftPage
from companion.ui import Choices, Group, Offer, Step, Viewer, Words, numbered

_KINDS: dict[TileKind, str] = {
    "room": N_("A room"),
    "workshop": N_("The Taller"),
    "bunker": N_("The búnker"),
    "yacht": N_("The Yate, which wins"),
    "extra": N_("Only scores points"),
}


class TileList(DraftPage):
    name = "editor-tiles"

    def _add(self) -> None:
        if len(self.draft.edition.tiles) >= limits.MAX_TILES:
            self.flow.say(L_("At most {n} tiles fit; remove one first.", n=limits.MAX_TILES))
            return
        with speaking(self.computer.language):
            place = self.draft.add_tile()
        self.keep()
        self.flow.open(TileForm, self.draft, place)

    def _entry(self, n: int, tile: Tile) -> Offer:
        worth = _("Wins") if tile.kind == "yacht" else points_label(tile.points)
        return self.opens(
            f"tile:{n}", tile.name, TileForm, self.draft, n, detail=f"{heap(tile.price)}  ·  {worth}"
        )

    def step(self, viewer: Viewer) -> Step:
        tiles = tuple(self._entry(n, tile) for n, tile in enumerate(self.draft.edition.tiles))
        add = self.offer("new", _("Add a tile"), self._add, dimmed=len(tiles) >= limits.MAX_TILES)
        return Step(
            title="Tabla de Valores",
            kicker=_("Open a tile to change it or to remove it."),
            body=(numbered(tiles, columns=3 if len(tiles) > 12 else 2),),
            offers=(add, self.done()),
            note=_("The boxed game has 12."),
        )


class TileForm(DraftPage):
    """Its fields are named for their tile, so that one that comes late never changes the next."""

    name = "editor-tile"

    def __init__(self, flow: ComputerFlow, draft: EditionDraft, place: int) -> None:
        super().__init__(flow, draft)
        self._place = place

    def _set(self, field: str, value: object) -> None:
        self.draft.change_tile(self._place, **{field: value})

    def _turn(self, by: int) -> None:
        self._place = (self._place + by) % len(self.draft.edition.tiles)

    def _remove(self) -> None:
        self.draft.remove_tile(self._place)
        self.flow.close(self)

    def _points(self, tile: Tile) -> Group:
        n, (whole, part) = self._place, divmod(tile.points, 1)
        points = self.number(
            f"points:{n}",
            _("Points"),
            int(whole),
            (0, limits.MAX_AMOUNT),
            lambda points: self._set("points", points + part),
            shown=points_text(tile.points),
        )
        toggle = partial(self._set, "points", whole if part else whole + 0.5)
        half = self.offer("half", "+ ½", toggle, selected=bool(part))
        put = partial(self._set, "needs_rooms")
        rooms = self.number(
            f"rooms:{n}", _("Rooms needed first"), tile.needs_rooms, (0, limits.MAX_TILES), put
        )
        return Group((points, Choices((half,), "row"), rooms), (4, 1, 4))

    def _needs(self, tile: Tile) -> Choices:
        offers = (
            self.offer(
                f"needs:{n}",
                other.name,
                partial(self.draft.toggle_need, self._place, n),
                selected=n in tile.needs,
                picture=("yes",) * (n in tile.needs),
            )
            for n, other in enumerate(self.draft.edition.tiles)
            if n != self._place
        )
        return Choices(tuple(offers), columns=4, rows=4)

    def step(self, viewer: Viewer) -> Step:
        n, tiles = self._place, self.draft.edition.tiles
        tile, kinds = tiles[n], [(kind, _(name)) for kind, name in _KINDS.items()]
        detail = L_("«{name}» leaves the Tabla de Valores.", name=tile.name)
        return Step(
            title=_("Tile {n} of {count}", n=n + 1, count=len(tiles)),
            body=(
                self.name_field(
                    f"name:{n}", _("Name"), tile.name, limits.MAX_TILE_NAME, partial(self._set, "name")
                ),
                self.pick(f"kind:{n}", _("What it is"), kinds, tile.kind, partial(self.draft.set_kind, n)),
                self.purse(
                    f"price:{n}", _("Price"), tile.price, limits.MAX_AMOUNT, partial(self._set, "price")
                ),
                self._points(tile),
                Words(_("Tiles needed first"), "note"),
                self._needs(tile),
            ),
            offers=(
                self.asks("remove-tile", _("Remove"), L_("Remove this tile?"), detail, self._remove),
                self.offer("previous", _("Previous"), partial(self._turn, -1)),
                self.offer("next", _("Next"), partial(self._turn, 1)),
                self.done(),
            ),
            note=_("Arrows move; + and − change.") if viewer.role == "audience" else "",
        )
