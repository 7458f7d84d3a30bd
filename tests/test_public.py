"""Programs rely on the names and flags in public.txt. Lines may be added to it, and never taken out."""

import importlib
import pkgutil
from pathlib import Path

import click

import companion
from companion.cli import _companion

PROMISED = {
    (owner, name)
    for line in Path(__file__).with_name("public.txt").read_text(encoding="utf-8").splitlines()
    for owner, names in [line.split(": ")]
    for name in names.split()
}


def names():
    for found in pkgutil.walk_packages(companion.__path__, "companion."):
        if "._" not in found.name:
            module = importlib.import_module(found.name)
            own = [name for name, it in vars(module).items() if getattr(it, "__module__", "") == found.name]
            listed = getattr(module, "__all__", [name for name in own if not name.startswith("_")])
            yield from ((found.name, name) for name in listed if hasattr(module, name))


def flags(command=_companion, path="companion"):
    yield from ((path, flag) for parameter in command.params for flag in parameter.opts if flag[0] == "-")
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield path, name
            yield from flags(command.get_command(context, name), f"{path} {name}")


def test_every_promised_name_and_flag_is_there():
    assert PROMISED - {*names(), *flags()} == set()


def test_nothing_becomes_public_by_accident():
    assert {*names(), *flags()} - PROMISED == set()
