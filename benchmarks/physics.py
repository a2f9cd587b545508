"""Speed and accuracy beside pymunk and Box2D, interleaved in one run.

Run `python -m benchmarks.physics`, perhaps with the names of some of the parts that its last lines list.
"""

import gc
import math
import random
import statistics
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from benchmarks import scenes
from benchmarks.peers import ENGINES, Contender, on_pymunk
from benchmarks.real_job import Job, OurJob, PeerJob
from shufflepuck import Match, Table, load_bot, load_table
from shufflepuck.bots.kernel.rollout import load_kernels
from shufflepuck.cli.console import print_table
from shufflepuck.match.internal import InternalMatch
from shufflepuck.physics.constants import CYCLE
from shufflepuck.physics.world import world_over
from shufflepuck.table.bodies import TableBodies
from shufflepuck.table.geometry.layout import FAR, NEAR

ROUNDS = 9
_DEFLECTED = 0.01  # of a bounce's speed
_SAME_SPEED = 0.001  # of a shot's speed
_CROWD_SEED = 21
_PILE_SEEDS = (21, 22, 23, 24, 25)
_PILE_STRIDE = 250  # cycles for which each engine runs in its turn
_AT_REST = 1e-3  # m/s
Build = Callable[[scenes.Scene], Contender]


def race(runners: Mapping[str, Callable[[int], object]], cycles: int) -> list[float]:
    """Each runner's median µs of CPU time per cycle. They take turns, so that all meet the same noise."""
    times: dict[str, list[float]] = {name: [] for name in runners}
    for _ in range(ROUNDS):
        for name, run in runners.items():
            gc.collect()
            started = time.process_time()
            run(cycles)
            times[name].append((time.process_time() - started) / cycles * 1e6)
    return [statistics.median(each) for each in times.values()]


def real_job() -> None:
    jobs: dict[str, Job] = {"ShufflePuck": OurJob()}
    for is_bare, label in ((False, "with its forces"), (True, "bare step")):
        jobs |= {f"{peer}, {label}": PeerJob(peer, is_bare) for peer in ("pymunk", "Box2D")}
    cycles = 20_000
    rounds = [[job.seconds_for(cycles) / cycles * 1e6 for job in jobs.values()] for _ in range(ROUNDS)]
    medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
    rows = [
        [name, f"{each:.3g}", f"{each / medians[0]:.1f}x"] for name, each in zip(jobs, medians, strict=True)
    ]
    print_table(["classic, with friction and driven paddles", "µs per cycle", "Our lead"], rows)


def motions() -> None:
    world, _ = scenes.crowd(1000, 0.0043).build()
    [each] = race({"motions": partial(repeat, world.motions)}, 100)
    print(f"world.motions() of 1000 bodies: {each:.1f} µs")


def copying() -> None:
    for name in ("classic", "quarry"):
        match = InternalMatch(load_table(name))
        calls: dict[str, Callable[[], object]] = {
            "copy": match.copy,
            "save": match.save,
            "load": partial(match.load, match.save()),
            "checksum": match.checksum,
        }
        times = race({label: partial(repeat, call) for label, call in calls.items()}, 1000)
        print(
            f"A match on {name}:",
            ", ".join(f"{label} {each:.1f} µs" for label, each in zip(calls, times, strict=True)),
        )


def repeat(call: Callable[[], object], times: int) -> None:
    for _ in range(times):
        call()


def speed() -> None:
    cases = {
        "Puck and two paddles, step(n)": (scenes.rally(), 20_000, "run"),
        "Puck and two paddles, step()": (scenes.rally(), 20_000, "run_singly"),
        "100 discs of 4.3 mm": (scenes.crowd(100, 0.0043, _CROWD_SEED), 1000, "run"),
        "1000 discs of 4.3 mm": (scenes.crowd(1000, 0.0043, _CROWD_SEED), 200, "run"),
        "100 discs of 40 mm": (scenes.crowd(100, 0.04, _CROWD_SEED), 1000, "run"),
        "1000 discs of 40 mm": (scenes.crowd(1000, 0.04, _CROWD_SEED), 200, "run"),
    }
    rows = []
    for label, (scene, cycles, method) in cases.items():
        ours, *theirs = race({name: getattr(build(scene), method) for name, build in ENGINES.items()}, cycles)
        rows.append([label, *(f"{value:.3g}" for value in (ours, *theirs)), f"{min(theirs) / ours:.1f}x"])
    print_table(["µs per cycle", *ENGINES, "Lead on the faster peer"], rows)


def piles() -> None:
    """Every engine runs each scene for as long as this one takes to bring it to rest."""
    builds: dict[str, Build] = {**ENGINES, "pymunk, sleeping": partial(on_pymunk, may_sleep=True)}
    cases: dict[str, Callable[[int], scenes.Scene]] = {
        "Galton board": scenes.galton_board,
        "With a funnel": partial(scenes.galton_board, has_funnel=True),
        "With friction of 0.3": partial(scenes.galton_board, friction=0.3),
        "Pit of 500 balls": scenes.ball_pit,
    }
    rows = []
    for label, make_scene in cases.items():
        seconds, simulated = dict.fromkeys(builds, 0.0), 0
        for seed in _PILE_SEEDS:
            scene = make_scene(seed)
            contenders = {name: build(scene) for name, build in builds.items()}
            for _ in range(_strides_to_rest(scene)):
                simulated += _PILE_STRIDE
                for name, contender in contenders.items():
                    started = time.process_time()
                    contender.run(_PILE_STRIDE)
                    seconds[name] += time.process_time() - started
        means = [each / len(_PILE_SEEDS) for each in (simulated * CYCLE, *seconds.values())]
        rows.append([label, *(f"{mean:.2f}" for mean in means)])
    print_table(["Until rest, in s", "Simulated", *builds], rows)


def _strides_to_rest(scene: scenes.Scene) -> int:
    """By a run of its own, which is not timed."""
    world, balls = scene.build()
    strides = 0
    while strides == 0 or max(ball.speed for ball in balls) > _AT_REST:
        world.step(_PILE_STRIDE)
        strides += 1
    return strides


def drift(build: Build, shot_speed: float) -> str:
    shot = scenes.shot(shot_speed, 1.0)
    contender = build(scenes.closed_table().with_discs(shot))
    contender.run(10_000)
    return f"{1000 * math.dist(contender.position(0), scenes.lossless_position(shot, 10)):.2g} mm"


def bad_fast_shots(build: Build) -> str:
    rng = random.Random(1)
    bad = 0
    for _ in range(1000):
        shot_speed = rng.uniform(1, 1000)
        shot = scenes.shot(shot_speed, rng.uniform(0, math.tau))
        contender = build(scenes.closed_table().with_discs(shot))
        contender.run(50)
        x, y = contender.position(0)
        is_inside = abs(x) < scenes.WIDTH / 2 and abs(y) < scenes.LENGTH / 2
        has_kept_speed = math.isclose(math.hypot(*contender.velocity(0)), shot_speed, rel_tol=_SAME_SPEED)
        if not (is_inside and has_kept_speed):
            bad += 1
    return str(bad)


def seam_deflections(build: Build) -> str:
    deflected = 0
    for shot in scenes.seam_shots():
        contender = build(scenes.tiled_wall().with_discs(shot))
        contender.run(100)
        vx, vy = shot.velocity
        error = math.dist(contender.velocity(0), (vx, -vy))
        if error > _DEFLECTED * math.hypot(vx, vy):
            deflected += 1
    return str(deflected)


def accuracy() -> None:
    tests: dict[str, Callable[[Build], str]] = {
        f"Error after 10 s at {v} m/s": partial(drift, shot_speed=v) for v in (5, 20, 50)
    }
    tests["Of 1000 shots to 1000 m/s: escaped or changed speed"] = bad_fast_shots
    tests["Of 200 bounces at a seam: deflected by 1% or more"] = seam_deflections
    print_table(
        ["Accuracy", *ENGINES], ([label, *map(test, ENGINES.values())] for label, test in tests.items())
    )


def scattered_map(side: int, folder: Path) -> Table:
    """Tiles of 0.1 m, of which 3% are walls."""
    rng = random.Random(1)
    end = ("0" * 4).center(side, "1")
    rows = ["1" + "".join(rng.choices("01", (97, 3), k=side - 2)) + "1" for _ in range(side - 4)]
    clear = "1" + "0" * (side - 2) + "1"
    (folder / "map.txt").write_text("\n".join([end, clear, *rows, clear, end]))
    return load_table(folder / "map.txt", {"map.tile": 0.1})


def table_runner(table: Table) -> Callable[[int], None]:
    """A real table, with friction, spin and two driven paddles. Every second the puck gets a fresh shot."""
    bodies = TableBodies(table, paddle_sides=(NEAR, FAR))
    world, puck = world_over(bodies.simulation, bodies.puck)
    rng, spot = random.Random(1), puck.position

    def run(cycles: int) -> None:
        for _ in range(cycles // 1000):
            puck.position, puck.velocity = spot, scenes.shot(4, rng.uniform(0, math.tau)).velocity
            world.step(1000)

    return run


def tables() -> None:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for side in (100, 200, 320):
            started = time.perf_counter()
            table = scattered_map(side, Path(folder))
            Match(table)
            loading = time.perf_counter() - started
            classic, large = race(
                {"classic": table_runner(load_table("classic")), "map": table_runner(table)}, 100_000
            )
            rows.append(
                [
                    f"{side} x {side}",
                    f"{large:.3f}",
                    f"{classic:.3f}",
                    f"{large / classic:.2f}x",
                    f"{loading:.2f}",
                ]
            )
    print_table(["Map", "µs per cycle", "classic", "Ratio", "Loading (s)"], rows)


def memory() -> None:
    match = Match(load_table("classic", {"rules.points": 999}))
    near, far = load_bot("echo"), load_bot("carom")
    load_kernels()
    tracemalloc.start()
    held = []
    for minutes in (1, 30, 60):
        while match.time < 60 * minutes:
            match.tick(near.act(match.view("near")), far.act(match.view("far")))
        gc.collect()
        held.append(f"{tracemalloc.get_traced_memory()[0] / 1000:.0f} kB after {minutes} min")
    print("Memory held by a match and its bots:", ", ".join(held))


if __name__ == "__main__":
    for part in (real_job, speed, piles, motions, copying, accuracy, tables, memory):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
            print()
