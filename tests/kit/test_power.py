import os

import pytest

from companion._errors import CompanionError
from companion.kit import can_shut_down, check_power, shut_down

pytestmark = [pytest.mark.usefixtures("english"), pytest.mark.skipif(os.name != "posix", reason="runs sh")]


@pytest.mark.parametrize(
    ("flags", "ok", "words"),
    [
        ("0x0", True, "good"),
        ("0x80008", True, "good"),
        ("0x50005", False, "is too low"),
        ("0x50000", False, "since"),
    ],
)
def test_under_voltage_now_and_earlier_is_told_from_heat(pi, program, flags, ok, words):
    program("vcgencmd", f"echo throttled={flags}")
    check = check_power()
    assert (check.ok, bool(check.fix)) == (ok, not ok) and words in check.detail


@pytest.mark.parametrize(("alarm", "words"), [("0\n", "good"), ("1\n", "too low"), ("", "cannot be read")])
def test_without_vcgencmd_the_kernels_sensor_is_read(pi, tmp_path, alarm, words):
    (sensor := tmp_path / "hwmon1").mkdir()
    (sensor / "name").write_text("rpi_volt\n")
    (sensor / "in0_lcrit_alarm").write_text(alarm)
    assert words in check_power().detail


@pytest.mark.parametrize(
    ("script", "can"), [("echo 's \"yes\"'", True), ("echo 's \"challenge\"'", False), ("exit 1", False)]
)
def test_shutting_down_is_offered_only_if_it_needs_no_password(pi, program, script, can):
    program("busctl", script)
    assert can_shut_down() == can


def test_shutting_down_asks_systemd_and_a_refusal_names_the_cure(pi, program, tmp_path):
    program("systemctl", f'echo "$@" > "{tmp_path}/asked"')
    shut_down()
    assert (tmp_path / "asked").read_text() == "--no-ask-password poweroff\n"
    program("systemctl", "exit 1")
    with pytest.raises(CompanionError, match=r"install\.sh"):
        shut_down()


def test_somebodys_laptop_is_never_switched_off(program, tmp_path):
    program("busctl", "echo 's \"yes\"'")
    program("systemctl", f': > "{tmp_path}/asked"')
    with pytest.raises(CompanionError):
        shut_down()
    assert not can_shut_down() and not (tmp_path / "asked").exists() and check_power().ok
