"""The game deletes only replays that it made and that the user has not touched."""

import errno
import os
import shutil
from pathlib import Path

import pytest

from shufflepuck.app.session import Session
from shufflepuck.desktop.inputs import Inputs
from shufflepuck.replay import read_replay
from shufflepuck.runner.modes import Mode
from shufflepuck.runner.setup import MatchSetup
from shufflepuck.storage import replay_store
from shufflepuck.storage.replay_store import KEPT_REPLAYS, stored_replays
from tests.app.driving import click, press, says, wait


def start(points=1):
    return Session(MatchSetup(Mode.SINGLE, "classic", "pip", {"rules.points": points}))


def finish(session, goals=1):
    """Returns the path of the match's replay, or None if it was not kept."""
    before = set(stored_replays())
    session.advance(Inputs(), 1, 0.01)
    for _ in range(goals):
        session.match.place_puck((0.12, 1.19), (0, 5))
        session.advance(Inputs(), 1, 0.05)
    session.close()
    return next(iter(set(stored_replays()) - before), None)


def play(goals=1, points=1):
    return finish(start(points), goals)


@pytest.fixture(autouse=True)
def a_clock_that_runs_backwards(monkeypatch):
    """It gives every match a name of its own, and the order of the names tells nothing."""
    seconds = iter(range(59, 0, -1))
    monkeypatch.setattr(replay_store.time, "strftime", lambda _: f"2030-01-01 12.00.{next(seconds):02}")


def add_a_word(path):
    return path.rename(path.with_stem(f"{path.stem} the comeback"))


def add_a_number(path):
    return path.rename(path.with_stem(f"{path.stem}-2"))


def edit_one_byte_and_restore_the_date(path):
    status = path.stat()
    content = path.read_bytes()
    path.write_bytes(content[:-1] + bytes([content[-1] ^ 1]))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    return path


def replace_with_a_later_copy(path):
    os.utime(path, (0, path.stat().st_mtime + 60))
    return path


def make_read_only(path):
    path.chmod(0o444)
    return path


def copy_beside_it(path):
    copy = path.with_stem("2030-01-01 11.00.00")
    shutil.copyfile(path, copy)  # copy2 needs a function that Wine 8 lacks
    shutil.copystat(path, copy)
    return copy


def bring_one_from_the_first_release(path):
    return Path(shutil.copy("tests/samples/replay-1.puck", path.with_stem("2020-01-01 11.00.00")))


def damage_its_receipt(path):
    (path.parent.parent / "receipts" / f"{path.name}.json").write_text('{"format": 1, "number": []}')
    return path


@pytest.mark.parametrize(
    "touch",
    [
        add_a_word,
        add_a_number,
        edit_one_byte_and_restore_the_date,
        replace_with_a_later_copy,
        make_read_only,
        copy_beside_it,
        bring_one_from_the_first_release,
        damage_its_receipt,
    ],
)
@pytest.mark.slow
def test_a_replay_that_is_the_users_stays_and_takes_no_room(touch):
    theirs = touch(play())
    content = theirs.read_bytes()
    later = [play() for _ in range(KEPT_REPLAYS + 1)]
    assert set(stored_replays()) == {theirs, *later[1:]}
    assert theirs.read_bytes() == content


def test_scraps_never_push_out_a_whole_match(home):
    whole = [play() for _ in range(KEPT_REPLAYS)]
    scraps = [play(points=7) for _ in range(KEPT_REPLAYS + 2)]
    play(goals=0)
    assert set(stored_replays()) == {*whole, *scraps[2:]}
    assert len(list((home / "receipts").iterdir())) == 2 * KEPT_REPLAYS


def test_two_games_that_start_in_one_second_leave_each_others_recording_alone(monkeypatch):
    monkeypatch.setattr(replay_store.time, "strftime", lambda _: "2030-01-01 12.00.00")
    first, second, never_begun = start(points=1), start(points=2), start()
    paths = finish(first), finish(second)
    never_begun.close()
    assert [read_replay(path).playback.table_at(0).rules.points for path in paths] == [1, 2]


@pytest.mark.parametrize("refused", ["unlink", "open"])
def test_a_replay_that_another_program_has_open_goes_after_a_later_match(monkeypatch, refused):
    oldest, *others = [play() for _ in range(KEPT_REPLAYS)]
    allowed = getattr(Path, refused)

    def refuse(path, *arguments, **options):
        if path == oldest:
            raise PermissionError(errno.EACCES, "The file is being used by another process")
        return allowed(path, *arguments, **options)

    with monkeypatch.context() as windows:
        windows.setattr(Path, refused, refuse)
        others.append(play())
    assert set(stored_replays()) == {oldest, *others}
    play(goals=0)
    assert set(stored_replays()) == set(others)


def test_the_first_format_of_receipt_is_still_honoured(home):
    name = "2020-01-01 11.00.00.puck"
    for folder in ("replays", "receipts"):
        (home / folder).mkdir(parents=True)
    replay = Path(shutil.copyfile("tests/samples/replay-1.puck", home / "replays" / name))
    os.utime(replay, (0, 1_577_876_400))
    shutil.copy("tests/samples/receipt-1.json", home / "receipts" / f"{name}.json")
    for _ in range(KEPT_REPLAYS):
        assert replay.exists()
        play()
    assert not replay.exists()


@pytest.mark.parametrize("way", [["keep 0"], ["replay 0", "keep"]])
@pytest.mark.slow
def test_a_replay_is_kept_from_the_list_or_while_watching(game, way):
    best = play()
    click(game, "Replays")
    assert "Keep" in game.canvas.words and "Kept" not in game.canvas.words
    click(game, *way)
    assert "Kept" in game.canvas.words and "Keep" not in game.canvas.words
    later = [play() for _ in range(KEPT_REPLAYS + 1)]
    assert set(stored_replays()) == {best, *later[1:]}
    game.navigator.go_home()
    click(game, "Replays")
    assert (game.canvas.words.count("Kept"), game.canvas.words.count("Keep")) == (1, 6)  # a page of them


def test_while_the_card_waits_there_is_no_file_for_a_kill_to_leave(game, home):
    click(game, "Play Pip")
    wait(game, 2)
    assert "Ready" in game.canvas.words
    assert list((home / "replays").iterdir()) == []


def test_the_keys_alone_can_keep_a_replay(game):
    play()
    click(game, "Replays")
    press(game, "right", "confirm")
    assert "Kept" in game.canvas.words


def test_a_replay_that_has_gone_is_not_called_kept(game):
    path = play()
    click(game, "Replays")
    path.unlink()
    click(game, "keep 0")
    assert says(game, "could not be kept") and "Kept" not in game.canvas.words
