"""The facilitator's pages about phones: letting people in, and why nobody gets through."""

from collections.abc import Sized
from functools import partial

from companion._addresses import Address
from companion._i18n import L_, N_, _, ngettext
from companion._signs import crest, sign
from companion._wording import listed, role_name
from companion.computer import ComputerFlow, ComputerScene, Network
from companion.kit import Hotspot, installed_hotspot, start_hotspot, stop_hotspot
from companion.screens._workshop_scene import WorkshopScene
from companion.ui import (
    Action,
    Block,
    Choices,
    Figure,
    Group,
    Listing,
    Offer,
    Scene,
    Step,
    Viewer,
    Words,
    shortened,
)
from companion.workshop import MAX_PEOPLE, Requests, Workshop, Workshops

HELP_AFTER_S = 30.0
_REQUESTS_SHOWN = 3
_NAMES_SHOWN = 16

_CAUSES = (
    N_("The phone must be on the same Wi-Fi as this computer."),
    N_("If that Wi-Fi has no internet, choose «stay connected», or turn mobile data off."),
    N_("Guest and hotel Wi-Fi keeps devices apart: use a phone's hotspot or a travel router."),
    N_("This computer's firewall may be in the way: allow Python on this network."),
    N_("Turn off any VPN, here and on the phone."),
    N_("On Android, give the browser the «Nearby devices» permission."),
)
_FAILURES = {
    "port": N_("No port is free for the phones. Close other programs, or give another --port."),
    "address": N_("This computer does not have the address given with --bind; leave that flag out."),
    "other": N_("The phones' server failed. It is tried again by itself."),
}
_KINDS = {
    "hotspot": N_("Own Wi-Fi"),
    "wifi": N_("Wi-Fi"),
    "cable": N_("Cable"),
    "virtual": N_("VPN or virtual"),
}


def _code(text: str, caption: str, words: str = "") -> Group:
    return Group((Figure("qr", text, words), Words(caption, "caption")))


def invitation(workshops: Workshops) -> Group | None:
    """The code that lets a phone in, over its address."""
    network = workshops.computer.network
    if not network.url or workshops.active.register.closed:
        return None
    return _code(
        network.url, network.url.rstrip("/"), _("Players join by the code on the TV, or at this address:")
    )


def no_network(network: Network) -> str:
    """A warning for beside a code that leads nowhere; else nothing."""
    if (
        not network.url
        or network.known
        or any(a.kind not in ("loopback", "unconfigured") for a in network.addresses)
    ):
        return ""
    return _("This computer is on no network that a phone can reach. Connect it to the room's Wi-Fi.")


def _how_many(names: Sized) -> str:
    return ngettext("{n} player is in", "{n} players are in", len(names)) if names else _("Nobody is in yet")


def phones_offer(
    scene: Scene, workshops: Workshops, requests: Requests, number: int = 0, *, detail: bool = True
) -> Offer:
    if waiting := len(requests.waiting):
        state = ngettext("{n} is asking to come in", "{n} are asking to come in", waiting)
    else:
        state = _how_many(workshops.active.people) if workshops.computer.network.url else _("Not in use")
    page = partial(PhonesPage, workshops=workshops, requests=requests)
    return scene.opens("phones", _("Phones"), page, detail=state if detail else "", number=number)


def _causes() -> Block:
    return Group(tuple(Words(f"{n}. {_(cause)}", "large") for n, cause in enumerate(_CAUSES, 1)))


def _address_name(address: Address) -> str:
    return f"{address.ip} · {_(_KINDS[address.kind]) if address.kind in _KINDS else address.adapter[:20]}"


def _on_air(hotspot: Hotspot, network: Network) -> bool:
    return any(hotspot.address == each.ip for each in network.addresses)


class PhonesPage(WorkshopScene):
    """With `proceed`, it is a step of set-up."""

    name = "phones"

    def __init__(
        self, flow: ComputerFlow, workshops: Workshops, requests: Requests, proceed: Action | None = None
    ) -> None:
        super().__init__(flow, workshops, requests)
        self._proceed, self._hotspot = proceed, installed_hotspot()
        self._shown = self.computer.network.url, self.computer.clock()

    def tick(self, now: float) -> None:
        if self._shown[0] != self.computer.network.url:
            self._shown = self.computer.network.url, now

    def watch(self) -> bool:
        """Whether the code has been up for a while, and nobody has got through."""
        return not self.computer.network.known and self.computer.clock() - self._shown[1] >= HELP_AFTER_S

    def _switch(self, on: bool) -> None:
        self.computer.network.forced = False
        self.computer.change_settings(phones=on)

    def _grant_all(self, phones: list[str]) -> None:
        for phone in phones:
            self.requests.grant(phone)

    def _waiting(self, viewer: Viewer) -> list[Block]:
        requests, blocks = self.requests, list[Block]()
        plain = list(requests.plain())
        if len(plain) > 1:
            label = _("Give these {n} phones the seats that they ask for", n=len(plain))
            everyone = self.offer("grant-all", label, partial(self._grant_all, plain), number=6)
            blocks.append(Choices((everyone,), "row"))
        in_turn = sorted(requests.waiting, key=lambda phone: len(plain) > 1 and phone in plain)
        for number, phone in enumerate(in_turn[: _REQUESTS_SHOWN - len(blocks)], 7):
            request = requests.waiting[phone]
            offers = [self.offer(f"refuse:{request.code}", _("No"), partial(requests.refuse, phone))]
            if request.kind == "arrival" and requests.seat_for(request) is not None:
                add = partial(requests.grant, phone, as_new_player=True)
                offers.append(self.offer(f"add:{request.code}", _("Add a seat"), add))
            if request.kind != "facilitator" or viewer.role == "audience":
                grant = partial(requests.grant, phone)
                offers.append(self.offer(f"grant:{request.code}", _("Accept"), grant, number=number))
            words, about = Words(requests.text(request)), f"{requests.seat_for(request)}"
            blocks.append(
                Group((words, Choices(tuple(offers), "row")), (3, max(2, len(offers))), about=about)
            )
        return blocks

    def _status(self) -> list[Block]:
        alone = no_network(self.computer.network)
        if self.watch():
            nobody = _("No phone has got through yet. The likeliest causes:")
            return [Words(alone or nobody, "accent"), _causes()]
        if alone:
            return [Words(alone, "alert")]
        names, extra = [*self.workshops.active.people.values()], self.workshops.active.without_a_place
        if extra:
            full = _("A room holds {n}. Waiting for a place: {names}", n=MAX_PEOPLE, names=listed(extra))
            return [Words(_how_many(names), "headline"), Words(shortened(full, 300), "alert")]
        count, newest = _how_many(names), ["…"] * bool(names[_NAMES_SHOWN:]) + names[-_NAMES_SHOWN:]
        how = _("Point the Camera app at the code, and type your name. No app and no internet needed.")
        return [Words(count, "headline"), Words(listed(newest) if names else how, "card")]

    def _codes(self) -> list[Block]:
        page, hotspot, network = invitation(self.workshops), self._hotspot, self.computer.network
        if not page:
            return [Words(_("The door is closed: no more phones can join."), "card", ("gate",))]
        if not hotspot or not _on_air(hotspot, network) or self.requests.waiting:  # they need the room
            return [page]
        url = network.url
        wifi = _("1. Wi-Fi: {name}\nPassword: {password}", name=hotspot.name, password=hotspot.password)
        return [_code(hotspot.qr_text, wifi), _code(url, _("2. Then the game") + "\n" + url.rstrip("/"))]

    def step(self, viewer: Viewer) -> Step:
        network = self.computer.network
        onward = (self.offer("continue", _("Next"), self._proceed, default=True),) if self._proceed else ()
        ways = (self.back(default=not onward and not self.requests.waiting), *onward)
        if not (network.forced or self.computer.settings.phones):
            about = _(
                "Each player's phone is a buzzer and a private screen, and yours is a remote. "
                "Phones are optional, and need the same Wi-Fi as this computer but no internet."
            )
            use = self.offer("on", _("Use phones"), partial(self._switch, True), number=1)
            return Step(
                name="phones-off", title=_("Phones"), body=(Words(about, "card"),), offers=(use, *ways)
            )
        question = L_("Play without phones?")
        detail = L_(
            "Every phone stops working, the facilitator's too. Only the computer can turn them on again."
        )
        off = self.asks("off", _("No phones"), question, detail, partial(self._switch, False), number=4)
        if not network.url:
            why = (
                _(_FAILURES[network.failure]) + " " + _("Buzzers and keys work as usual.")
                if network.failure
                else "…"
            )
            return Step(
                name="phones-failed", title=_("Phones"), body=(Words(why, "alert"),), offers=(off, *ways)
            )
        codes = self._codes()
        beside = Group(tuple(self._waiting(viewer) or self._status()))
        return Step(
            title=_("Join with your phone"),
            body=(Group((*codes, beside), (2, 3) if len(codes) == 1 else (1, 1, 1)),),
            offers=(
                self.opens("who", _("Who is in"), Guests, self.workshops, self.requests, number=1),
                self.opens(
                    "options", _("Options"), _PhoneOptions, self.workshops.active, self._hotspot, number=2
                ),
                self.opens("help", _("Cannot connect?"), _ConnectionHelp, number=3),
                off,
                *ways,
            ),
        )


class _ConnectionHelp(ComputerScene):
    name = "phones-help"

    def step(self, viewer: Viewer) -> Step:
        return Step(
            title=_("If a phone does not get through"),
            body=(_causes(),),
            offers=(self.back(default=True),),
            note=_("Scan with the Camera app. Another address may work: see «Options»."),
        )


class _PhoneOptions(ComputerScene):
    name = "phones-options"

    def __init__(self, flow: ComputerFlow, workshop: Workshop, hotspot: Hotspot | None) -> None:
        super().__init__(flow)
        self._register, self._hotspot = workshop.register, hotspot

    def _switch_hotspot(self, on: bool) -> None:
        self.flow.say(L_("One moment: the Wi-Fi is changing."))
        self.computer.change_settings(phones_address=None)
        self.flow.in_background(start_hotspot if on else stop_hotspot, lambda _hotspot: None)

    def _own_wifi(self, hotspot: Hotspot) -> Block:
        on = _on_air(hotspot, self.computer.network)
        offer = self.offer(
            "hotspot",
            _("Stop the Pi's own Wi-Fi") if on else _("Make the Pi's own Wi-Fi"),
            partial(self._switch_hotspot, not on),
            detail=_(
                "It holds only about {n} phones: use one a family, or a travel router. "
                "The Pi leaves any other Wi-Fi.",
                n=hotspot.phones,
            ),
            number=1,
        )
        return Choices((offer,), columns=1)

    def step(self, viewer: Viewer) -> Step:
        computer, settings, register = self.computer, self.computer.settings, self._register
        addresses = [
            (None, _("Choose it for me")),
            *((each.ip, _address_name(each)) for each in computer.network.addresses),
        ]
        body = (
            self.pick(
                "door",
                _("The door"),
                [(False, _("Open to anyone")), (True, _("Closed"))],
                register.closed,
                partial(setattr, register, "closed"),
            ),
            self.pick(
                "buzz-only",
                _("Players' phones"),
                [(False, _("Buzz and play")), (True, _("Only buzz"))],
                settings.phones_buzz_only,
                lambda only: computer.change_settings(phones_buzz_only=only),
            ),
            self.pick(
                "address",
                _("The address in the code"),
                addresses,
                settings.phones_address,
                lambda ip: computer.change_settings(phones_address=ip),
            ),
            *([self._own_wifi(self._hotspot)] if self._hotspot else []),
        )
        return Step(title=_("Phones"), body=body, offers=(self.done(),))


class Guests(Listing, WorkshopScene):
    name = "phones-guests"

    def _entry(self, guests: list[tuple[str, str]], index: int, guest: tuple[str, str]) -> Offer:
        (phone, name), workshop = guest, self.workshops.active
        label = name or _("The facilitator")
        if player := workshop.player_of(phone):
            label = f"{crest(self.state, player.family)} {name} · {role_name(player)}"
        state = (
            f"{sign('yes')} " + _("connected")
            if phone in self.computer.network.present
            else f"{sign('no')} " + _("asleep or out of reach")
        )
        twin = any(other == name for _phone, other in guests[:index])
        return self.asks(
            f"guest:{index if twin else name or index}",
            f"{label} · {state}",
            L_("Remove the phone of {name}?", name=name or L_("The facilitator")),
            L_("Its seat is then free for another phone. Close the door to keep it from joining again."),
            partial(self.requests.remove, phone),
        )

    def step(self, viewer: Viewer) -> Step:
        workshops, present = self.workshops, self.computer.network.present
        remotes = dict.fromkeys(filter(workshops.is_facilitator, workshops.today.guests), "")
        helpers = {
            phone: _("{name}, host of table {n}", name=guest.name, n=guest.host)
            if guest.host
            else _("The screen of table {n}", n=guest.screen)
            for phone, guest in workshops.active.guests.items()
            if guest.host or guest.screen
        }
        everyone = remotes | helpers | workshops.active.people
        guests = sorted(everyone.items(), key=lambda each: each[0] in present)
        entry, kicker = partial(self._entry, guests), _("Choose a phone to remove it.")
        return self.listed(guests, entry, _("Who is in"), kicker, empty=_("Nobody yet."))
