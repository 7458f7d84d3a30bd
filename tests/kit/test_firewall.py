"""Firewalls, against what Windows keeps in its registry and what macOS prints."""

import pytest

from companion import kit
from companion._addresses import Address
from companion.kit import _firewall

pytestmark = pytest.mark.usefixtures("english")

OURS = r"C:\Users\Ángel\De par en par\python\python.exe"


def rule(action, *profiles, app=OURS, active="TRUE", way="In", protocol=6):
    where = "".join(f"Profile={profile}|" for profile in profiles)
    return f"v2.10|Action={action}|Active={active}|Dir={way}|Protocol={protocol}|{where}App={app.lower()}|"


@pytest.mark.parametrize(
    ("network", "rules", "words"),
    [
        ("Private", [], "Windows asks"),
        ("Private", [rule("Block", "Private")], "will not ask again"),
        ("Private", [rule("Allow", "Private"), rule("Block")], "will not ask again"),
        ("Public", [rule("Allow", "Private"), rule("Block", "Public")], "will not ask again"),
        ("DomainAuthenticated", [rule("Block", "Domain")], "will not ask again"),
        (None, [rule("Block", "Public")], "will not ask again"),
        ("Public", [rule("Allow", "Private")], "Windows asks"),
        ("Public", [rule("Allow", app=r"C:\An older folder\python\python.exe")], "Windows asks"),
        ("Public", [rule("Allow", "Private", "Public")], None),
        ("Private", [rule("Allow", "Private"), rule("Block", "Public")], None),
        ("Public", [rule("Allow"), rule("Block", active="FALSE"), rule("Block", way="Out")], None),
        ("Public", [rule("Allow"), rule("Block", protocol=17)], None),
    ],
)
def test_o4_windows_own_rules_say_whether_it_blocks_us(monkeypatch, network, rules, words):
    registry = {"FirewallRules": dict(enumerate(rules))}
    monkeypatch.setattr(_firewall, "_policy", lambda key: registry.get(key, {}))
    monkeypatch.setattr(_firewall, "output", lambda *_: network)
    cure = _firewall.windows_cure(OURS)
    assert words in cure if words else cure is None
    registry |= {f"{name}Profile": {"EnableFirewall": 0} for name in ("Standard", "Public", "Domain")}
    assert _firewall.windows_cure(OURS) is None


def test_o4_in_the_windows_folder_the_doctor_asks_about_what_a_double_click_runs(monkeypatch, tmp_path):
    monkeypatch.setattr("sys._base_executable", str(tmp_path / "python.exe"))
    assert _firewall.listening_program(from_the_doctor=True).name == "python.exe"
    (tmp_path / "start.py").touch()
    assert _firewall.listening_program(from_the_doctor=True).name == "pythonw.exe"
    assert _firewall.listening_program(from_the_doctor=False).name == "python.exe"


@pytest.mark.parametrize(
    ("said", "words"),
    [
        ("Firewall is disabled. (State = 0)", None),
        ("Firewall is enabled. (State = 1)", "Allow incoming"),
        ("Firewall is blocking all non-essential incoming connections. (State = 2)", "Block all"),
        (None, None),
    ],
)
def test_o4_a_mac_that_blocks_everything_is_told_from_one_that_asks(monkeypatch, said, words):
    monkeypatch.setattr(_firewall, "output", lambda *_: said)
    cure = _firewall.mac_cure()
    assert words in cure if words else cure is None


def test_o5_the_doctor_names_androids_permission(monkeypatch):
    monkeypatch.setattr("companion._addresses.addresses", lambda: [Address("192.168.1.7", "wlan0", "wifi")])
    monkeypatch.setattr("companion.kit._network.firewall_cure", lambda _doctor: None)
    assert "Nearby devices" in kit.check_phones().detail
