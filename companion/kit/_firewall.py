"""Whether this computer's firewall may keep phones out, and the cure. Nothing is changed."""

import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from ntpath import expandvars, normcase
from pathlib import Path

from companion._i18n import _
from companion.kit._programs import output

UFW = Path("/etc/ufw/ufw.conf")
_MAC_FIREWALL = "/usr/libexec/ApplicationFirewall/socketfilterfw"

# Any user may read these, and they are the same in every language. The second is an organisation's.
_POLICIES = (
    r"SYSTEM\CurrentControlSet\Services\SharedAccess\Parameters\FirewallPolicy",
    r"SOFTWARE\Policies\Microsoft\WindowsFirewall",
)
_PROFILE_KEYS = {"Public": ["Public"], "Private": ["Standard", "Private"], "Domain": ["Domain"]}
_UDP = "Protocol=17"


def listening_program(from_the_doctor: bool) -> Path:
    """The one that Windows' firewall knows the game by."""
    # A virtual environment's python.exe only starts the real one, which is the one that listens.
    program = Path(getattr(sys, "_base_executable", sys.executable)).resolve()
    # In the folder for Windows, the doctor runs on python.exe and a double click on pythonw.exe.
    in_that_folder = program.with_name("start.py").exists()
    return program.with_name("pythonw.exe") if from_the_doctor and in_that_folder else program


def firewall_cure(from_the_doctor: bool) -> str | None:
    """None if no firewall is seen to be in the way."""
    if sys.platform == "win32":
        return windows_cure(str(listening_program(from_the_doctor)))
    return mac_cure() if sys.platform == "darwin" else _linux_cure()


def _linux_cure() -> str | None:
    if _ufw_is_on() or output("systemctl", "is-active", "firewalld"):
        return _("In ufw or firewalld, open the TCP port of the address that the game shows.")
    return None


def _ufw_is_on() -> bool:
    with suppress(OSError):
        return b"ENABLED=yes" in UFW.read_bytes().splitlines()
    return False


def mac_cure() -> str | None:
    state = re.findall(r"State = (\d)", output(_MAC_FIREWALL, "--getglobalstate") or "")
    if state == ["2"]:
        return _("In System Settings, under Network and Firewall, turn off «Block all incoming connections».")
    if state == ["1"]:
        return _("Allow incoming connections for Python in System Settings, under Network and Firewall.")
    return None


def windows_cure(program: str) -> str | None:
    """Windows asks once for each program. A cancel, or a user who is no administrator, leaves a block."""
    rules = [
        rule for text in _policy("FirewallRules").values() if _is_about(rule := str(text).split("|"), program)
    ]
    verdicts = {_verdict(rules, profile) for profile in _profiles_in_use() if _is_on(profile)}
    if "block" in verdicts:
        return _(
            "Windows blocks Python and will not ask again. An administrator can tick it, for private and "
            "public networks, in «Allow an app through Windows Firewall». Otherwise play without phones."
        )
    if "ask" in verdicts:
        return _(
            "When phones are first switched on, Windows asks about Python: allow it on private and public "
            "networks. That takes an administrator."
        )
    return None


def _is_about(rule: list[str], program: str) -> bool:
    programs = [normcase(expandvars(field[4:])) for field in rule if field.startswith("App=")]
    return programs == [normcase(program)] and {"Active=TRUE", "Dir=In"} <= {*rule} and _UDP not in rule


def _verdict(rules: Iterable[list[str]], profile: str) -> str:
    """A rule that names no profile holds in all, and a block beats a permission."""
    fields = {
        field
        for rule in rules
        if f"Profile={profile}" in rule or not any(field.startswith("Profile=") for field in rule)
        for field in rule
    }
    return "block" if "Action=Block" in fields else "allow" if "Action=Allow" in fields else "ask"


def _profiles_in_use() -> list[str]:
    said = output("powershell", "-NoProfile", "-Command", "(Get-NetConnectionProfile).NetworkCategory") or ""
    return [profile for profile in _PROFILE_KEYS if profile in said] or ["Public"]  # as a new network is


def _is_on(profile: str) -> bool:
    return all(_policy(f"{key}Profile").get("EnableFirewall", 1) for key in _PROFILE_KEYS[profile])


def _policy(key: str) -> dict[str, object]:
    values: dict[str, object] = {}
    if sys.platform == "win32":
        import winreg

        for policy in _POLICIES:
            with suppress(OSError), winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, rf"{policy}\{key}") as found:
                count = winreg.QueryInfoKey(found)[1]
                values.update(winreg.EnumValue(found, index)[:2] for index in range(count))
    return values
