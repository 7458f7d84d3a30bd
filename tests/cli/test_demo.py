import json
from pathlib import Path

import pytest
from PIL import Image

from companion.table import Shelf


def demo(cli, folder, *arguments):
    status, out, err = cli("demo", "--json", "--speed", "max", "--data-dir", folder, *arguments)
    assert (status, err) == (0, "")
    return [json.loads(line) for line in out.splitlines()]


@pytest.mark.parametrize("players", [8, 13, 16])
def test_a_demo_finishes_through_every_input_and_replays_the_same(players, cli, tmp_path):
    *moves, last = demo(cli, tmp_path, "--players", players, "--size", "480x270")
    assert moves == [{"move": n + 1, "save": last["save"]} for n in range(last["moves"])]
    assert last["finished"]
    assert min(last["gpio_presses"], last["camera_throws"], last["key_presses"], last["token_moves"]) > 0
    assert json.loads(cli("replay", last["save"], "--json")[1]) == {
        key: last[key] for key in ("moves", "finished", "state_hash")
    }
    assert Shelf(tmp_path / "saves").paths() == []
    assert last["key_presses"] <= 12 * last["family_turns"]


def test_with_no_tokens_none_is_moved_and_a_turn_takes_at_most_9_keys(cli, tmp_path, moments):
    last = demo(cli, tmp_path, "--no-tokens", "--size", "480x270")[-1]
    assert (last["finished"], last["token_moves"]) == (True, 0)
    assert last["key_presses"] <= 9 * last["family_turns"]


def test_one_seed_gives_one_game_and_screenshots_do_not_change_it(cli, tmp_path, moments):
    arguments = "--seed", 5, "--size", "800x480"
    first = demo(cli, tmp_path, *arguments)[-1]
    second = demo(cli, tmp_path, *arguments, "--lang", "en", "--screenshots", tmp_path / "shots")[-1]
    assert first.pop("save") != second.pop("save")
    assert first["tables"][0].pop("save") != second["tables"][0].pop("save")
    assert first == second
    shots = [Image.open(path).convert("RGB") for path in (tmp_path / "shots").glob("*.png")]
    assert {shot.size for shot in shots} == {(800, 480)}
    assert len({shot.tobytes() for shot in shots}) == len(shots) >= 24


def test_the_demo_tells_the_story_that_replay_tells(cli, tmp_path):
    status, told, _err = cli("demo", "--lang", "en", "--size", "480x270", "--data-dir", tmp_path)
    story, save = told.rsplit("Saved as ", 1)
    assert (status, cli("replay", Path(save.strip()), "--lang", "en")[1]) == (0, story)
    assert "12 players sit down" in story


def test_bench_gives_every_figure(cli):
    status, out, _err = cli("bench", "--quick", "--json")
    figures = json.loads(out)
    promised = "start_s frame_ms_p99 buzz_to_frame_ms_p99 undo_ms_p99 resume_ms idle_cpu_percent rss_mb"
    promised += " tap_to_frame_ms_p99 frame_with_phones_ms_p99 compare_40_s"
    promised += " tap_to_view_6_tables_ms_p99 frame_6_tables_ms_p99 rss_6_tables_mb"
    assert status == 0
    assert all(figures[name] > 0 for name in promised.split())


def test_a_room_plays_to_the_end_and_every_save_replays(cli, tmp_path):
    room = "--tables", 2, "--players", 15, "--phones", "--edition", "corta", "--size", "480x270"
    *moves, last = demo(cli, tmp_path, *room)
    assert last["finished"] and len({table["state_hash"] for table in last["tables"]}) == 2
    for table in last["tables"]:
        told = sum(move["save"] == table["save"] for move in moves)
        replayed = json.loads(cli("replay", table["save"], "--json")[1])
        assert replayed == {"moves": told, "finished": True, "state_hash": table["state_hash"]}
