"""What on this computer could keep phones from reaching the game. Nothing is sent anywhere."""

from companion._i18n import _
from companion.kit._check import Check
from companion.kit._firewall import firewall_cure
from companion.kit._hotspot import installed_hotspot


def check_phones(*, from_the_doctor: bool = False) -> Check:
    """It runs programs, so it can take a few seconds."""
    from companion._addresses import addresses

    best = next(iter(addresses()), None)
    join = _("Join the Wi-Fi that the phones will use, or plug into its router.")
    if installed_hotspot():
        join = _("Switch on the Pi's own Wi-Fi in the game's menu, or plug into a router.")
    if best is None or best.kind == "loopback":
        return Check("phones", False, _("This computer is on no network."), join)
    if best.kind == "unconfigured":
        return Check("phones", False, _("The network has given this computer no address."), join)
    if best.kind == "virtual":
        detail = _("The only network is a VPN or a virtual one ({adapter}).", adapter=best.adapter)
        return Check("phones", False, detail, join)
    if cure := firewall_cure(from_the_doctor):
        return Check("phones", False, _("A firewall may keep phones from {address}.", address=best.ip), cure)
    detail = _(
        "This computer is at {address}. A phone that cannot get in is on another Wi-Fi, is using mobile "
        "data or a VPN, is on a guest Wi-Fi, which keeps devices apart, or has a browser that lacks the "
        "«Nearby devices» permission.",
        address=best.ip,
    )
    return Check("phones", True, detail)
