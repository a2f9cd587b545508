"""However a command is made to end, it says so, fails, and leaves nothing running."""

import contextlib
import os
import signal
import subprocess
import sys
import textwrap
import time
from functools import partial

import pytest

from shufflepuck.cli import main
from shufflepuck.cli.workers import run_tasks
from shufflepuck.replay import read_replay

pytestmark = pytest.mark.slow  # nearly every test here starts processes

SHUFFLEPUCK = [sys.executable, "-m", "shufflepuck"]
GIVE_UP = 60  # s, only so that a failure ends
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and process groups")

HANGS = {
    "a loop": "while True: pass",
    "a sleep": "time.sleep(9999)",
    "compiled code": "sum(itertools.repeat(0))",
    "a loop that catches everything": "while True:\n    try: time.sleep(9999)\n    except: pass",
}


@pytest.fixture
def bot(table_file):
    """A bot that, after a second of play, says so and runs some code, which starts on line 7."""

    def write(code):
        source = (
            "import itertools, os, time\n"
            "from shufflepuck import Command\n"
            "class Bot:\n"
            "    def act(self, view):\n"
            "        if view.time < 1: return Command((0, -1))\n"
            "        print('misbehaving', flush=True)\n"
        )
        return f"{table_file(source + textwrap.indent(code, ' ' * 8), 'bot.py')}:Bot"

    return write


def heed_ctrl_c():
    """Tests that run in the background would pass on their own deafness to it."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@contextlib.contextmanager
def started(*arguments, **environment):
    """In a process group of its own, as a shell would start it."""
    command = [*SHUFFLEPUCK, *map(str, arguments)]
    with subprocess.Popen(
        command,
        env=os.environ | environment,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=heed_ctrl_c,
    ) as process:
        try:
            yield process
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def last_words(process):
    """Standard error closes only once every process that shares it has gone."""
    _, words = process.communicate(timeout=GIVE_UP)
    assert "Traceback" not in words
    return words


def press_ctrl_c(process):
    os.killpg(process.pid, signal.SIGINT)


@posix_only
@pytest.mark.parametrize(
    ("stop", "hang", "jobs", "exit_code"),
    [
        (press_ctrl_c, "a loop that catches everything", 2, 1),
        (press_ctrl_c, "compiled code", 1, 1),
        (subprocess.Popen.terminate, "compiled code", 2, 143),
        (subprocess.Popen.kill, "a sleep", 2, -9),
    ],
)
def test_games_with_a_bot_that_hangs_can_be_stopped(stop, hang, jobs, exit_code, bot):
    with started("match", bot(HANGS[hang]), "pip", "--games", 9, "--jobs", jobs) as process:
        assert process.stderr.readline().startswith("misbehaving")
        stop(process)
        last_words(process)
        assert process.returncode == exit_code


@posix_only
def test_a_terminated_game_keeps_its_recording_to_the_last_tick(bot, tmp_path):
    with started("match", bot(HANGS["a loop"]), "pip", "--record", tmp_path / "m.puck") as process:
        assert process.stderr.readline().startswith("misbehaving")
        process.terminate()
        last_words(process)
    assert read_replay(tmp_path / "m.puck").playback.end == pytest.approx(1)


@posix_only
def test_the_first_compilation_in_the_window_can_be_interrupted(display, tmp_path):
    cache = tmp_path / "cache"
    with started(DISPLAY=display, WAYLAND_DISPLAY="", XDG_CACHE_HOME=str(cache)) as process:
        while not (cache / "shufflepuck").exists():
            assert process.poll() is None
            time.sleep(0.02)
        press_ctrl_c(process)
        assert "Aborted" in last_words(process)
        assert process.returncode == 1
    assert not list(cache.rglob("*.Sampler.*"))  # it did not wait for the compiler


def test_a_bot_that_ends_its_process_fails_the_match(bot, cli):
    name = bot("os._exit(0)")
    assert f"{name} ended the process" in cli("match", name, "pip", "--jobs", 1, code=2)


def test_a_bot_that_ends_its_process_as_it_is_loaded_fails_any_command(table_file, cli, tmp_path):
    name = f"{table_file('import os; os._exit(0)', 'bot.py')}:Bot"
    for command in (
        ["match", "pip"],
        ["play", "--opponent"],
        ["render", "--out", tmp_path / "x", "--opponent"],
    ):
        assert f"{name} ended the process" in cli(*command, name, code=2)


def test_a_bot_can_be_debugged_from_the_keyboard(bot):
    command = [*SHUFFLEPUCK, "match", bot("breakpoint()\nos._exit(0)"), "pip"]
    result = subprocess.run(command, input="p 6 * 7 * view.time\ncontinue\n", capture_output=True, text=True)
    assert "(Pdb) 42.0" in result.stderr


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("arguments", ["list", "check classic --json", "--help"])
def test_output_to_a_full_disk_is_one_line_and_a_failure(arguments):
    with open("/dev/full", "w") as full:
        result = subprocess.run([*SHUFFLEPUCK, *arguments.split()], stdout=full, stderr=subprocess.PIPE)
    [line] = result.stderr.decode().splitlines()
    assert "output cannot be written" in line
    assert result.returncode == 1


def test_a_command_runs_with_no_standard_streams_as_under_pythonw(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    with pytest.raises(SystemExit) as ending:
        main(["shot", "--from", "0", "0", "--velocity", "0", "1"])
    assert ending.value.code == 0


def test_more_jobs_than_windows_can_wait_for_still_run():
    assert list(run_tasks([partial(abs, -3)], 62, [])) == [3]


def test_a_bot_that_ends_its_process_in_the_window_gives_a_message_and_fails(bot, display):
    arguments = ["play", "--demo", "--opponent", bot("os._exit(0)"), "--size", "320x200"]
    with started(*arguments, DISPLAY=display, WAYLAND_DISPLAY="") as process:
        assert "ended the process" in last_words(process)
        assert process.returncode == 2


@pytest.mark.parametrize(("hang", "line"), [("a loop", 7), ("a loop that catches everything", 8)])
def test_the_window_can_be_left_while_a_bot_hangs(hang, line, bot, display):
    arguments = ["play", "--opponent", bot(HANGS[hang]), "--size", "320x200"]
    with started(*arguments, DISPLAY=display, WAYLAND_DISPLAY="") as process:
        assert process.stderr.readline().startswith("misbehaving")
        assert f"bot.py:{line}: waiting for the bot" in process.stderr.readline()
        escape = "xdotool search --name ShufflePuck windowfocus --sync && xdotool key Escape"
        subprocess.run(escape, shell=True, env={**os.environ, "DISPLAY": display}, check=True)
        assert f"bot.py:{line}: the bot gave no answer" in last_words(process)
        assert process.returncode == 2


@pytest.mark.slow
def test_a_task_that_is_done_does_not_wait_for_an_earlier_one():
    with contextlib.closing(run_tasks([partial(time.sleep, 100), partial(abs, -3)], 2, [])) as outcomes:
        assert next(outcomes) == 3
