import importlib
import io
import json
import os
import pickle
import shutil
import subprocess
import sys
from unittest.mock import Mock

import numpy as np
import platformdirs
import pytest

from shufflepuck import World
from shufflepuck.bots.kernel.rollout import load_kernels
from shufflepuck.physics import compiler
from shufflepuck.physics.jit import cache
from shufflepuck.physics.jit.building import Builder
from shufflepuck.physics.jit.pool import CompileError, Pool

GIVE_UP = 120  # s, only so that a failure ends

TOY = """
from typing import NamedTuple
import numpy as np
from shufflepuck.physics.compiler import EntryPoint, EntryPoints, kernel

class Prices(NamedTuple):
    each: np.ndarray
    taxes: tuple[float, float]

class Shop(NamedTuple):
    rounding: bool
    prices: Prices

@kernel
def cost(prices: Prices, item: int, count: int = 3) -> float:
    return prices.each[item] * count

def bill(shop: Shop, tax: int) -> tuple[float, bool]:
    return cost(shop.prices, 0) + cost(shop.prices, count=10, item=1) + shop.prices.taxes[tax], shop.rounding

def halved(number: int) -> int:
    return number / 2

class Till(EntryPoints, packages=[]):
    bill = EntryPoint(bill, lambda: (Shop(False, Prices(np.zeros(1), (0.0, 0.0))), 0))

class Mistaken(EntryPoints, packages=[]):
    halved = EntryPoint(halved, lambda: (0,))
"""


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    """With a builder of its own, whose one worker serves all the tests."""
    folder = tmp_path_factory.mktemp("toy")
    (folder / "toy_kernel.py").write_text(TOY)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        patch.setattr("shufflepuck.physics.jit.pool._MOST_WORKERS", 1)
        pool = Pool()
        patch.setattr("shufflepuck.physics.jit.building.Pool", lambda: pool)
        yield importlib.import_module("toy_kernel")
    compiler._builder.cache_clear()


@pytest.fixture
def restart(tmp_path, monkeypatch):
    """The next entry point is sought as a new process would seek it, in a cache of the test's own."""
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")

    def forget(stream=Terminal):
        compiler._builder.cache_clear()
        compiler._explain_the_wait.cache_clear()
        monkeypatch.setattr("sys.stderr", errors := stream())
        return errors

    return forget


def shop(toy, kind=float):
    return toy.Shop(True, toy.Prices(np.array([1, 2], kind), (0.25, 0.5)))


@pytest.mark.slow
def test_compiled_code_gives_what_python_does_and_refuses_other_types(toy, restart):
    restart()
    bill = toy.Till().bill
    assert bill is not toy.bill and bill(shop(toy), 1) == toy.bill(shop(toy), 1) == (23.5, True)
    for mistake in [(shop(toy),), (shop(toy, np.float32), 0), (shop(toy), None), ((True, ([], (0, 0))), 0)]:
        with pytest.raises(TypeError):
            bill(*mistake)
    with pytest.raises(IndexError):
        bill(shop(toy), 2)


def test_a_result_is_never_cut_down_to_fit_its_annotation(toy, restart):
    restart()
    with pytest.raises(CompileError, match="halved returns float64, not int64"):
        toy.Mistaken().load()


@pytest.mark.parametrize("where", ["terminal", "notebook", "pipe"])
def test_a_wait_is_explained_once_and_only_to_a_person(where, toy, restart, monkeypatch):
    if where == "notebook":
        monkeypatch.setitem(sys.modules, "ipykernel", object())
    said = []
    for _ in ("compiled", "cached"):
        errors = restart(Terminal if where == "terminal" else io.StringIO)
        toy.Till().load()
        said.append(errors.getvalue().count("Compiling the physics"))
    assert said == [0 if where == "pipe" else 1, 0]


def test_a_damaged_cache_is_made_again(toy, restart, tmp_path):
    restart()
    toy.Till().load()
    [path] = tmp_path.glob("cache/*/toy_kernel.*")
    whole = path.read_bytes()
    for damaged in (b"", whole[:-9], whole[:500] + bytes([whole[500] ^ 1]) + whole[501:]):
        path.write_bytes(damaged)
        errors = restart()
        toy.Till().load()
        assert "Compiling" in errors.getvalue() and cache.read(toy.Till.bill.target, ())


def test_it_compiles_with_nowhere_to_keep_a_cache(toy, restart, tmp_path):
    (tmp_path / "cache").touch()
    restart()
    assert toy.Till().bill(shop(toy), 0) == (23.25, True)
    assert [path.name for path in tmp_path.iterdir()] == ["cache"]


def test_files_that_changed_under_a_running_program_are_not_compiled_for_it(toy, restart, monkeypatch):
    monkeypatch.setattr(toy.Till, "sources", (("physics", "what it imported"),))
    restart()
    with pytest.raises(CompileError, match="Start it again"):
        toy.Till().load()


@pytest.mark.slow
def test_a_worker_that_dies_is_an_error_and_is_replaced(monkeypatch):
    monkeypatch.setattr("shufflepuck.physics.jit.pool._MOST_WORKERS", 1)
    pool = Pool()
    with pytest.raises(CompileError, match="ended early"):
        pool.submit(0, "os:_exit", 1).result()
    assert pool.submit(0, "operator:mul", 6, 7).result() == 42


def test_a_command_whose_compiler_has_failed_says_why_with_no_traceback(cli, monkeypatch):
    def fail(*_):
        raise CompileError("Free some memory.")

    monkeypatch.setattr("shufflepuck.cli.shot.shoot", fail)
    cli("shot", "--from", 0, 0, "--velocity", 1, 0, code=1)


@pytest.mark.slow
def test_a_python_that_prints_as_it_starts_can_be_a_worker(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("print('Connected to a debugger', flush=True)")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr("shufflepuck.physics.jit.pool._MOST_WORKERS", 1)
    assert Pool().submit(0, "operator:mul", 6, 7).result(GIVE_UP) == 42


def test_ctrl_c_while_the_cache_is_read_leaves_nothing_to_wait_for_for_ever(toy, restart, monkeypatch):
    restart()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(cache, "read", Mock(side_effect=KeyboardInterrupt))
        toy.Till().load()
    assert compiler._builder().build(toy.Till.bill.target, ()).result(GIVE_UP)


def test_of_programs_that_start_together_only_one_compiles(toy, restart):
    programs = [Builder() for _ in range(4)]
    builds = [program.build(toy.Till.bill.target, ()) for program in programs]
    assert len({built.result(GIVE_UP) for built in builds}) == 1
    assert sum(program.functions_compiled > 0 for program in programs) == 1


def test_a_program_that_is_stopped_while_it_compiles_holds_up_no_other_for_long(toy, restart, monkeypatch):
    monkeypatch.setattr("shufflepuck.physics.jit.building._LONGEST_WAIT", 0.2)
    with cache.CompilerLock().held_if_free() as is_held:
        assert is_held and Builder().build(toy.Till.bill.target, ()).result(GIVE_UP)


def test_code_that_has_long_been_unused_leaves_the_cache(tmp_path, restart):
    target, code = compiler.Target("any", ""), compiler.MachineCode(b"", (), ())
    unused, in_use, new = ((("physics", digest),) for digest in "abc")
    for sources in (unused, in_use):
        cache.write(target, sources, code)
    (tmp_path / "cache" / "figures").mkdir()
    for folder in (tmp_path / "cache").iterdir():
        os.utime(folder, (0, 0))
    cache.read(target, in_use)
    cache.write(target, new, code)
    assert [cache.read(target, sources) for sources in (unused, in_use, new)] == [None, code, code]
    assert (tmp_path / "cache" / "figures").exists()


INTERRUPTED_AT_AN_ARC = """
import json, pickle, signal, sys
from shufflepuck import Match, load_bot, load_table
from shufflepuck.physics import compiler
from shufflepuck.physics.jit import loading

match = Match(load_table("classic"), seed=1)
near, far = load_bot("vesper", 1), load_bot("tusk", 2)
match.tick(near.act(match.view("near")), far.act(match.view("far")))
deferred = loading.still_deferred()
while match.time < 20:
    match.tick(near.act(match.view("near")), far.act(match.view("far")))
assert deferred and deferred == loading.still_deferred(), "a match on classic called a deferred function"
assert "numba" not in sys.modules

world = pickle.load(sys.stdin.buffer)
disc = world.bodies[1]
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    with compiler.while_waiting(lambda: signal.raise_signal(signal.SIGINT)):
        world.step(1000)
except KeyboardInterrupt:
    print(json.dumps([world.time, disc.position.x, disc.velocity.x]))
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="moves the cache with XDG_CACHE_HOME")
def test_a_deferred_function_is_awaited_only_when_called_and_ctrl_c_lets_the_step_finish(tmp_path):
    load_kernels()
    root = platformdirs.user_cache_path("shufflepuck")
    for group in compiler.EntryPoints.__subclasses__():
        folder = cache.folder_of(group.sources)
        if folder.exists():
            lacking = shutil.ignore_patterns("*.time_from_arc.*")
            copy = tmp_path / root.name / folder.name
            shutil.copytree(folder, copy, ignore=lacking, dirs_exist_ok=True)
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path)}
    world = World()
    world.add_arc(position=(0, 0), radius=1, restitution=1)
    world.add_disc(position=(0, 0), radius=0.1, mass=1, restitution=1, velocity=(1, 0))
    command = [sys.executable, "-c", INTERRUPTED_AT_AN_ARC]
    printed = subprocess.check_output(command, input=pickle.dumps(world), env=environment)
    assert json.loads(printed) == pytest.approx([1, 0.8, -1])  # it turned round at 0.9 m
