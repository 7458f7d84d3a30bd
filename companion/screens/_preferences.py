"""Offers that menus share: the language, the sound, calm scenes, and the console."""

from functools import partial

from companion._i18n import L_, LANGUAGES, _, language_name
from companion.computer import Computer, ComputerFlow, ComputerScene
from companion.ui import Offer, Scene, Viewer


def language_offer(scene: Scene, computer: Computer) -> Offer:
    following = LANGUAGES[(LANGUAGES.index(computer.language) + 1) % len(LANGUAGES)]

    def switch() -> None:
        computer.language = following
        computer.change_settings(language=following)

    return scene.offer("language", language_name(following), switch)


def mute_offer(scene: Scene, computer: Computer, label: str, *, selected: bool = False) -> Offer:
    toggle = partial(computer.change_settings, muted=not computer.settings.muted)
    return scene.offer("mute", label, toggle, selected=selected)


def _open_console(flow: ComputerFlow) -> None:
    computer = flow.computer
    ask = partial(setattr, computer.network, "console_wanted", True)
    if not computer.window or not computer.window.can_be_windowed:
        flow.say(L_("The console needs a computer with a desktop. Here, use a phone as the remote."))
    elif len(computer.window.displays) > 1:
        ask()
    else:
        flow.confirm(
            L_("Open the console on this same screen?"),
            L_("It shows answers and secrets. If the TV mirrors this screen, extend the desktop first."),
            ask,
        )


def console_offer(scene: Scene, flow: ComputerFlow) -> Offer:
    """The console is the remote, in the browser of the laptop that runs the game."""
    detail = _("Answers and notes, in this laptop's browser")
    return scene.offer("console", _("Private console"), partial(_open_console, flow), detail=detail)


def preference_offers(menu: ComputerScene, viewer: Viewer) -> list[Offer]:
    """The remote has its language among its tools."""
    computer, settings = menu.computer, menu.computer.settings
    mute = mute_offer(menu, computer, _("Sound: off") if settings.muted else _("Sound: on"))
    calm = menu.offer(
        "calm",
        _("Scenes: calm") if settings.calm else _("Scenes: lively"),
        partial(computer.change_settings, calm=not settings.calm),
        detail=_("Calm ones are still and quiet"),
    )
    at_the_computer = [language_offer(menu, computer), console_offer(menu, menu.flow)]
    return [mute, calm, *(at_the_computer if viewer.role == "audience" else [])]
