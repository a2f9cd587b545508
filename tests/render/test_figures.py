import itertools
import math
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from pytest import approx

from shufflepuck import Event
from shufflepuck.bots.roster import ROSTER
from shufflepuck.match.frame import Frame, Pose
from shufflepuck.physics import Vector
from shufflepuck.render.cameras import fitted
from shufflepuck.render.figures import mesh_cache
from shufflepuck.render.figures.figure import PLAYING_HAND, Figure
from shufflepuck.render.figures.looks import GUEST, looks_of
from shufflepuck.render.figures.modelling import Detail, cue_mesh
from shufflepuck.render.figures.opponent import ENTRANCE_TIME, OpponentFigure
from shufflepuck.render.gl.camera import Camera, looking_at
from shufflepuck.render.gl.gpu import Pool
from shufflepuck.render.gl.metaballs import Capsules, Ellipsoid, skin_over
from shufflepuck.render.gl.transforms import translation
from shufflepuck.render.portrait import draw_alone
from shufflepuck.render.room.stage import Stage

ACTS = (
    "rest",
    "weary",
    "gag",
    "habit",
    "greeting",
    "entrance",
    "tell",
    "aim",
    "gloat",
    "wince",
    "win",
    "loss",
)
STANDS_AT = 1.48
KNOB = np.array([0.0, 1.0, 0.08])
FAR_PUCK = np.array([0.0, 0.5, 0.0])
IN_PLAY = Frame(0.0, (Pose(0, 0, 0),) * 3, (0, 0), True, None)


def photograph(gpu, figure, camera, size):
    """Rows of red, green, blue and alpha."""
    pool = Pool(gpu)
    target = pool.target(size)
    draw_alone(gpu, figure.solids(Detail.FINE), camera, target)
    pixels = np.frombuffer(target.read(components=4), np.uint8).reshape(target.height, target.width, 4)
    pool.release()
    return pixels.astype(int)


def silhouette(gpu, name):
    """Cut out and scaled to 64 pixels high, so that size gives nobody away."""
    looks = looks_of(name)
    camera = looking_at(np.array([0, -8, 0.2]), np.array([0, 0, 0.2]), field_of_view=14, aspect=1)
    alpha = photograph(gpu, Figure(looks, looks.acts["rest"].middle), camera, (192, 192))[..., 3]
    cut_out = Image.fromarray(alpha.astype(np.uint8))
    cut_out = cut_out.crop(cut_out.getbbox())
    small = cut_out.resize((round(cut_out.width * 64 / cut_out.height), 64))
    page = Image.new("L", (96, 64))
    page.paste(small, ((page.width - small.width) // 2, 0))
    return np.asarray(page) > 127


def likeness(first, second):
    """The most that they share of what either covers, however one is slid sideways."""
    slid = (np.roll(second, shift, axis=1) for shift in range(-12, 13))
    return max((first & other).sum() / (first | other).sum() for other in slid)


def opponent_after(name, seconds=0.5, tell=None, events=(), score=(0, 0), puck=FAR_PUCK, in_play=True):
    opponent = OpponentFigure(name, STANDS_AT)
    opponent.tell = tell
    for event in events:
        opponent.mood.react(event)
    opponent.advance(seconds, Frame(0.0, (Pose(0, 0, 0),) * 3, score, in_play, None), KNOB, puck)
    return opponent


@pytest.fixture
def seen(gpu, classic):
    """What the player sees of an opponent at 1280x720: the 400 by 240 pixels over the table's far end."""
    camera = fitted(Stage.of(classic), "player", 1280 / 720)
    window = translation(0, -2 / 3, 0) @ np.diag([1280 / 400, 720 / 240, 1, 1])
    cropped = Camera(camera.eye, camera.matrix @ window, camera.lens * window.diagonal()[:2])
    return lambda opponent: photograph(gpu, opponent.figure(), cropped, (400, 240))


def outline_change(first, second):
    """In pixels."""
    return (abs(first[..., 3] - second[..., 3]) > 127).sum()


def test_the_nine_differ_as_silhouettes_64_pixels_high(gpu):
    silhouettes = {name: silhouette(gpu, name) for name in ROSTER}
    assert len(silhouettes) == 9
    for first, second in itertools.combinations(silhouettes, 2):
        assert likeness(silhouettes[first], silhouettes[second]) < 0.75, (first, second)


@pytest.mark.parametrize("name", ROSTER)
def test_a_tell_shows_within_150_ms_and_says_which_way(name, seen):
    calm = seen(opponent_after(name, 0.15))
    left, right = (seen(opponent_after(name, 0.15, tell=(True, side, 0.15))) for side in (-1, 1))
    assert min(outline_change(calm, left), outline_change(calm, right), outline_change(left, right)) > 3000


@pytest.mark.parametrize("name", ROSTER)
def test_a_tell_leans_the_way_of_the_shot_unless_it_is_a_feint(name):
    """The opponent's right is the table's left."""
    to_its_left, to_its_right = (
        opponent_after(name, tell=(True, side, 0.2)).figure().position_of("head")[0] for side in (-1, 1)
    )
    assert (to_its_right < to_its_left) == (name != "juke")


@pytest.mark.parametrize("name", ROSTER)
@pytest.mark.slow
def test_each_mood_and_the_gag_change_the_outline(name, seen):
    events = [Event(kind, 0, side, Vector(0, 0)) for kind in ("goal", "over") for side in ("near", "far")]
    pictures = [seen(opponent_after(name, events=[event], in_play=False)) for event in events]
    pictures += [seen(opponent_after(name, score=score)) for score in ((0, 0), (6, 6))]
    for first, second in itertools.combinations(pictures, 2):
        assert outline_change(first, second) > 400


@pytest.mark.parametrize("act", ACTS)
def test_no_act_is_empty_and_each_character_has_its_own(act):
    def by_name(name):
        channels = looks_of(name).channels
        values = np.array(looks_of(name).acts[act])
        used = np.flatnonzero(values.any(axis=0))
        return frozenset((channels.names[number], *values[:, number]) for number in used)

    acts = {by_name(name) for name in ROSTER}
    assert all(acts) and by_name(GUEST)
    assert len(acts) == len(ROSTER) or act == "aim"  # several simply lean


@pytest.mark.parametrize("name", ROSTER)
def test_the_eyes_follow_the_puck_and_the_hand_comes_to_the_paddle(name):
    def look_across(puck_x):
        solids = opponent_after(name, puck=np.array([puck_x, 0.5, 0])).figure().solids(Detail.COARSE)
        [face] = [solid.uniforms for solid in solids if solid.uniforms]
        return face["expression"][0, 0]

    assert look_across(-0.5) < -0.5 and look_across(0.5) > 0.5

    opponent = opponent_after(name)
    opponent.enter()
    assert math.dist(opponent.figure().position_of(PLAYING_HAND), KNOB) > 0.3
    opponent.advance(ENTRANCE_TIME, IN_PLAY, KNOB, FAR_PUCK)
    assert gap_to(KNOB, opponent.figure()) < 0.07


def gap_to(knob, figure):
    """From the playing hand, or from the tip of its cue."""
    cues = [solid.transform for solid in figure.solids(Detail.COARSE) if solid.mesh is cue_mesh()]
    return math.dist(knob, cues[0][2, :3] + cues[0][3, :3] if cues else figure.position_of(PLAYING_HAND))


def arm_lengths(figure):
    """Measured along the parabola that the shader bends each arm into."""
    along = np.linspace(0, 1, 200)[:, None]
    for arm in figure.solids(Detail.COARSE)[:2]:
        middle = along * arm.transform[2, :3] + 4 * arm.sag * along * (1 - along) * arm.transform[0, :3]
        yield np.linalg.norm(np.diff(middle, axis=0), axis=1).sum()


@pytest.mark.parametrize("name", [*ROSTER, GUEST])
@pytest.mark.slow
def test_arms_keep_their_length_wherever_the_paddle_goes_and_in_every_act(name):
    looks = looks_of(name)
    both = approx([looks.arms.length] * 2, rel=0.01)
    rng = np.random.default_rng(1)
    opponent = OpponentFigure(name, STANDS_AT)
    for _ in range(40):
        knob = rng.uniform((-0.6, 0.05, 0.08), (0.6, 1.15, 0.08))
        opponent.tell = (True, rng.uniform(-1, 1), 0.2) if rng.random() < 0.3 else None
        opponent.advance(rng.uniform(0, 0.2), IN_PLAY, knob, FAR_PUCK)
        assert list(arm_lengths(opponent.figure())) == both
        assert gap_to(knob, opponent.figure()) < 0.07
    for act, time in itertools.product(ACTS, (0.0, 0.13, 0.31)):
        assert list(arm_lengths(Figure(looks, looks.acts[act].at(time)))) == both, act


@pytest.mark.parametrize("name", ROSTER)
def test_a_body_leans_after_a_far_paddle_and_steps_after_one_to_the_side(name):
    def place_of(part, knob, seconds):
        opponent = OpponentFigure(name, STANDS_AT)
        opponent.advance(seconds, IN_PLAY, np.array(knob), FAR_PUCK)
        return opponent.figure().position_of(part)

    def lean(knob):
        return place_of("body", knob, 1)[1] - place_of("head", knob, 1)[1]

    assert lean((0, 0.1, 0.08)) > lean((0, 1.15, 0.08)) + 0.1
    assert place_of("body", (0.5, 1.15, 0.08), 1)[0] - place_of("body", (-0.5, 1.15, 0.08), 1)[0] > 0.7
    on_the_way, arrived, staying = (
        place_of("body", (x, 1.15, 0.08), seconds)[2] for x, seconds in ((0.5, 0.1), (0.5, 1), (-0.125, 0.1))
    )
    assert on_the_way > max(arrived, staying) + 0.01  # a foot is lifted


@pytest.mark.parametrize("name", ["Sparring", "MyBot", "../pip", ""])
def test_any_other_name_gets_the_guest(name):
    assert looks_of(name) is looks_of(GUEST) is not looks_of("Pip")


@pytest.mark.parametrize(
    ("blob", "volume"),
    [
        (Ellipsoid(np.array([0.1, 0, 0.3]), np.array([0.1, 0.2, 0.15]), np.eye(3)), 4 / 3 * math.pi * 0.003),
        (Capsules(np.array([(0, 0, 0, 0.1), (0.3, 0, 0.4, 0.1)])), math.pi * 0.01 * (0.5 + 0.4 / 3)),
    ],
)
def test_a_skin_is_closed_faces_outwards_and_holds_the_right_volume(blob, volume):
    skin = skin_over([blob], blend=0.04, cell=0.012)
    edges = {
        (start, end)
        for one in skin.triangles.tolist()
        for start, end in zip(one, np.roll(one, 1), strict=True)
    }
    assert all((end, start) in edges for start, end in edges)
    assert np.linalg.det(skin.positions[skin.triangles]).sum() / 6 == approx(volume, rel=0.01)
    assert abs(blob.distances(skin.positions)).max() < 0.0005


def test_the_cache_of_meshes_saves_work_and_is_never_needed(tmp_path, monkeypatch):
    modelled = []
    model = mesh_cache.modelled
    monkeypatch.setattr(mesh_cache, "modelled", lambda *given: modelled.append(given) or model(*given))

    def head(path, name=GUEST):
        return mesh_cache.cached_at(path, looks_of(name), Detail.COARSE)["head"][0].vertices

    path = tmp_path / "figures" / "guest.meshes"
    first = head(path)
    assert (head(path) == first).all() and len(modelled) == 1

    whole = path.read_bytes()
    middle = len(whole) // 2
    for damaged in (b"", whole[:middle], whole[:middle] + b"\x7f" * 64 + whole[middle + 64 :]):
        path.write_bytes(damaged)
        assert (head(path) == first).all()
    assert len(modelled) == 4
    assert head(path, "echo").shape != first.shape  # the file is of other looks
    assert (head(path / "under a file") == first).all()


def imported_by(module):
    """The files of the project that it needs, however indirectly, and its own."""
    found, waiting = set(), [module]
    while waiting:
        file = Path(waiting.pop().replace(".", "/") + ".py")
        if file.is_file() and file not in found:
            found.add(file)
            for package, names in re.findall(r"from (shufflepuck\S*) import (.*)", file.read_text("utf-8")):
                waiting += [package, *(f"{package}.{name}" for name in names.split(", "))]
    return found


def test_a_change_to_any_code_that_models_a_figure_makes_its_meshes_again(tmp_path, monkeypatch):
    looks, path = looks_of(GUEST), tmp_path / "guest.meshes"
    meshes = mesh_cache.modelled(looks, Detail.COARSE)
    modelled = []
    monkeypatch.setattr(mesh_cache, "modelled", lambda *given: modelled.append(given) or meshes)
    monkeypatch.setattr(mesh_cache, "_RENDER", shutil.copytree(mesh_cache._RENDER, tmp_path / "render"))
    monkeypatch.setattr(mesh_cache, "_code_digest", mesh_cache._code_digest.__wrapped__)
    mesh_cache.cached_at(path, looks, Detail.COARSE)

    needed = imported_by("shufflepuck.render.figures.modelling")
    assert Path("shufflepuck/render/gl/transforms.py") in needed
    for file in needed:
        modelled.clear()
        with (tmp_path / file.relative_to("shufflepuck")).open("a") as source:
            source.write("# changed")
        for _ in range(2):
            mesh_cache.cached_at(path, looks, Detail.COARSE)
        assert len(modelled) == 1, file
