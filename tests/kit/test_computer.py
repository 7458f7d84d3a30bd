"""The clock, the desktop, the network and the Pi's own Wi-Fi."""

import os
import sys

import pytest

from companion import kit
from companion._addresses import Address
from companion._errors import CompanionError
from companion._files import drivers_silenced
from companion.kit import _hotspot
from companion.kit._desktop import _launch

needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs shell scripts for Linux's programs")


def test_K16_a_pis_clock_counts_only_once_the_network_has_set_it(model, tmp_path, monkeypatch):
    monkeypatch.setattr("companion.kit._clock.SYNCHRONISED", tmp_path / "synchronized")
    model.write_text("Raspberry Pi 4 Model B")
    assert not kit.clock_is_trusted()
    (tmp_path / "synchronized").touch()
    assert kit.clock_is_trusted()


@needs_linux
def test_a_file_opens_only_where_there_is_a_desktop_and_a_program(program, tmp_path, monkeypatch):
    (file := tmp_path / "-mesa $(1).pdf").touch()
    monkeypatch.setattr("companion.kit._desktop._REFUSAL_S", 60)
    monkeypatch.setattr("companion.kit._desktop._launch", _launch)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    monkeypatch.setenv("DISPLAY", ":99")
    program("xdg-open", 'echo opened >"$1"')
    kit.open_path(file)
    assert file.read_text() == "opened\n"
    program("xdg-open", "exit 3")
    with pytest.raises(CompanionError, match="mesa"):
        kit.open_path(file)
    monkeypatch.delenv("DISPLAY")
    assert not kit.can_open_files()


@needs_linux
@pytest.mark.parametrize(
    ("kind", "firewall", "words"),
    [
        ("wifi", "no", "guest Wi-Fi"),
        ("wifi", "yes", "firewall"),
        ("loopback", "no", "no network"),
        ("unconfigured", "no", "no address"),
        ("virtual", "no", "VPN or a virtual"),
    ],
)
def test_W10_the_doctor_names_why_phones_may_not_get_through(
    program, tmp_path, monkeypatch, english, kind, firewall, words
):
    (tmp_path / "ufw.conf").write_text(f"ENABLED={firewall}\n")
    monkeypatch.setattr("companion.kit._firewall.UFW", tmp_path / "ufw.conf")
    monkeypatch.setattr("companion._addresses.addresses", lambda: [Address("192.168.1.7", "net0", kind)])
    check = kit.check_phones()
    assert words in check.detail and check.ok == (not check.fix) == (words == "guest Wi-Fi")


@needs_linux
def test_the_hotspot_starts_and_stops_once_it_is_installed(program, tmp_path, monkeypatch):
    monkeypatch.setattr("companion.kit._hotspot.DESCRIPTION", described := tmp_path / "hotspot.toml")
    program("env", 'shift; exec "$@"')
    program(
        "nmcli",
        f"""case "$*" in
        *--active) read -r on <{tmp_path}/on; echo "$on" ;;
        *device) echo wifi:disconnected ;;
        *"up id de-par-en-par") echo de-par-en-par >{tmp_path}/on ;;
        *"down id de-par-en-par") echo >{tmp_path}/on ;;
        esac""",
    )
    assert kit.installed_hotspot() is None
    with pytest.raises(CompanionError, match=r"install\.sh"):
        kit.start_hotspot()
    described.write_text('name = "Mesa; 1"\npassword = "abc:defg"\n')
    assert kit.start_hotspot().qr_text == r"WIFI:T:WPA;S:Mesa\; 1;P:abc\:defg;;" and _hotspot.hotspot_is_on()
    kit.stop_hotspot()
    assert not _hotspot.hotspot_is_on()


def test_stderr_comes_back_after_two_threads_have_silenced_drivers(capfd):
    first, second = drivers_silenced(), drivers_silenced()
    first.__enter__()
    second.__enter__()
    first.__exit__(None, None, None)
    os.write(2, b"noise")
    second.__exit__(None, None, None)
    os.write(2, b"words")
    assert capfd.readouterr().err == "words"
