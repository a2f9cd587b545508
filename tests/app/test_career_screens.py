"""The room, the tournament, the trophies and the sparring partner, as a player works them."""

import json
import shutil

import numpy as np
import pytest

from shufflepuck.bots.roster import ROSTER
from shufflepuck.career.progress import Progress
from shufflepuck.career.records import Record
from shufflepuck.career.story import ROUND_OPENINGS
from shufflepuck.characters.script import script_of
from shufflepuck.desktop.inputs import Inputs
from shufflepuck.render.designs import MALLETS, PUCKS
from shufflepuck.render.gl.gpu import Pool
from shufflepuck.render.portrait import Item, draw_item
from shufflepuck.runner.modes import Mode
from shufflepuck.runner.setup import MatchSetup
from shufflepuck.storage.saved_file import SavedFile
from shufflepuck.table.geometry.layout import FAR
from tests.app.driving import SIZE, click, get_ready, holding, pad, press, says, score, screen_of, wait, win


@pytest.fixture
def shown(game, monkeypatch):
    """Returns what the display would now be asked to show."""

    def look():
        asked = []
        with monkeypatch.context() as patch:
            patch.setattr(game.display, "draw", lambda target, size, showing, *_: asked.append(showing))
            patch.setattr(game.speech, "draw", lambda *_: None)
            patch.setattr(game.canvas, "draw", lambda: None)
            game.draw(None, SIZE)
        return asked[0]

    return look


@pytest.mark.slow
def test_each_patron_can_be_pointed_at_and_chosen(game, gpu, shown):
    pool = Pool(gpu)
    game.progress.records["echo"] = Record(12, 34, 0, (7, 5), 2.5, 19)
    press(game)
    game.draw(pool.target(SIZE), SIZE)
    pool.release()
    boxes = game.display.patron_boxes()
    assert set(boxes) == set(ROSTER) and shown().in_room

    for name, box in boxes.items():
        game.update(Inputs(pointer=box.centre, motion=1j), 0.016, SIZE)
        assert shown().pointed_at == name
        assert game.speech.words in script_of(name).lines["greeting"]
        assert says(game, ROSTER[name].description)
        assert ({"12", "34", "7-5", "2.5 s", "19"} <= set(game.canvas.words)) == (name == "echo")

    press(game, "back")
    assert (game.ui.focus, shown().pointed_at) == ("Play Pip", None)
    [right] = holding(pads=[pad(1)]).pressed
    for name in sorted(boxes, key=lambda name: boxes[name].centre):
        press(game, right)
        assert shown().pointed_at == name
    press(game, "up")
    assert boxes[shown().pointed_at].centre[1] < boxes[name].centre[1]
    name = shown().pointed_at
    assert press(game, "confirm") == "Ready"
    assert game.session.setup.opponent == game.settings.opponent == name
    assert not shown().in_room


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_stored_tournament_keeps_its_wins_whatever_tables_they_were_won_on(game, home, version):
    home.mkdir(exist_ok=True)
    shutil.copy(f"tests/samples/progress-{version}.json", home / "progress.json")
    click(game, "Tournament")
    assert says(game, "Round 6 of 9, on Quarry")
    assert click(game, "round moxie") == "Tournament" and says(game, "You have won this round")
    assert game.progress.tournament.beaten == {"pip", "bollard", "moxie"}


def test_old_progress_keeps_its_next_round_and_may_catch_up_with_a_newcomer(game, home):
    home.mkdir(exist_ok=True)
    (home / "progress.json").write_text(json.dumps({"format": 1, "beaten": 3, "titles": 0}))
    click(game, "Tournament")
    assert says(game, "Round 6 of 9") and says(game, ROUND_OPENINGS["echo"]) and not says(game, "ten mugs")
    assert game.speech.words == script_of("echo").story.before
    assert click(game, "round pip") == click(game, "round juke") == "Tournament"
    assert click(game, "round mallow") == "Ready"
    win(game)
    assert game.speech.words == script_of("mallow").story.after
    assert game.ui.focus == "Next: Echo"
    assert SavedFile(Progress, []).value.tournament.beaten == {"pip", "mallow", "bollard", "moxie"}


@pytest.mark.parametrize("has_speech", [True, False])
@pytest.mark.slow
def test_the_last_round_leads_to_an_ending_in_which_everybody_speaks(game, has_speech):
    game.settings.speech = has_speech
    game.progress.win_round("carom")
    click(game, "Tournament", "Play Vesper")
    win(game)
    click(game, "Go to the bar")
    told = ""
    while screen_of(game) == "Ending":
        told += " ".join([game.speech.words, *game.canvas.words])
        press(game, "confirm")
    assert all(script_of(name).story.farewell in told for name in ROSTER)
    assert click(game, "Tournament", "See the ending") == "Ending"


@pytest.mark.slow
def test_a_challenge_earns_a_design_that_is_then_played_with(game, shown):
    click(game, "Trophies", "puck fried-egg", "Back", "Play Pip")
    assert shown().puck_design == "plain"
    win(game)
    assert says(game, "You have won the Sunny side puck")
    click(game, "Main menu", "Trophies", "puck fried-egg", "mallet egg")
    assert shown().mallet_design == "egg"  # it is only tried out
    click(game, "Back", "Play Pip")
    assert (shown().puck_design, shown().mallet_design) == ("fried-egg", "plain")
    saved = SavedFile(Progress, []).value
    assert (saved.puck_design, saved.records["pip"].best_score) == ("fried-egg", (7, 0))


def test_a_table_that_is_made_easy_earns_nothing(game):
    game.navigator.begin(MatchSetup(Mode.SINGLE, "classic", "pip", {"rules.points": 1}, seed=1))
    win(game)
    assert says(game, "only on the café's own tables")
    assert game.progress == Progress()


@pytest.mark.slow
def test_the_sparring_level_counts_up_on_the_screen_and_is_remembered(game):
    game.progress.sparring_level = 50
    click(game, "Single match", "opponent sparring", "Start")
    get_ready(game)
    wait(game, 1.3)
    score(game)
    numbers = set()
    for _ in range(20):
        numbers.add(int(game.canvas.words[game.canvas.words.index("LEVEL") + 1]))
        wait(game, 0.05)
    level = game.session.players.sparring_level
    assert level > 50
    assert numbers == set(range(50, round(level) + 1))
    assert SavedFile(Progress, []).value.sparring_level == level
    press(game, "back")
    click(game, "Main menu", "Yes, give it up", f"Spar at level {level:.0f}")
    assert game.session.players.sparring_level == level
    get_ready(game)
    wait(game, 1.3)
    score(game, FAR)
    assert game.progress.sparring_level < level


@pytest.mark.parametrize(("mode", "opponent"), [(Mode.PRACTICE, "sparring"), (Mode.SINGLE, "sparring:80")])
def test_practice_and_a_fixed_level_leave_the_players_level_alone(game, mode, opponent):
    game.navigator.begin(MatchSetup(mode, "classic", opponent, seed=1))
    wait(game, 1.3)
    score(game)
    assert says(game, "LEVEL")
    assert game.progress == Progress()


def test_the_opponents_tell_reaches_the_display_before_its_shot(game, shown):
    game.navigator.begin(MatchSetup(Mode.SINGLE, "classic", "moxie", seed=1))
    game.session.match.place_puck((0.1, 0.5))
    tells = []
    while game.session.match.view("near").puck.velocity == (0, 0):
        wait(game, 0.05)
        tells.append(shown().tell)
    assert len([tell for tell in tells if tell]) >= 4


@pytest.mark.slow
def test_the_menu_has_six_entries_and_its_first_goes_on_with_the_tournament(game):
    press(game)
    assert list(game.ui.boxes) == [
        "Play Pip",
        "Play alone",
        "Play a friend",
        "Collection",
        "Settings",
        "Quit",
    ]
    click(game, "Collection")
    assert list(game.ui.boxes) == ["Table editor", "Trophies", "Replays", "Back"]
    press(game, "back")
    assert game.ui.focus == "Collection"
    click(game, "Tournament", "Play Pip")
    win(game)
    click(game, "Main menu")
    assert game.ui.focus == "Round 2: Mallow"
    assert press(game, "confirm", "confirm") == "Ready" and game.session.setup.mode is Mode.TOURNAMENT


def test_a_prize_is_seen_large_and_used_at_a_click_and_the_match_can_be_watched(game, monkeypatch):
    pictures = {}
    monkeypatch.setattr(game.thumbnails, "show", pictures.__setitem__)
    click(game, "Play Pip")
    win(game)
    game.update(Inputs(), 0.016, (1280, 720))
    assert pictures[Item("puck", "fried-egg")].width > 150 and game.progress.puck_design == "plain"
    click(game, "prize")
    assert says(game, "In use") and SavedFile(Progress, []).value.puck_design == "fried-egg"
    assert click(game, "Watch it") == "ReplayViewer" and click(game, "Back") == "Results"


@pytest.mark.parametrize("equipment", ["puck", "mallet"])
def test_each_design_has_its_own_picture_which_is_whole(gpu, equipment):
    pool = Pool(gpu)
    target, pictures = pool.target((48, 48)), set()
    designs = PUCKS if equipment == "puck" else MALLETS
    for design in designs:
        draw_item(gpu, Item(equipment, design), target)
        pictures.add(target.read())
        is_covered = np.frombuffer(target.read(components=4), np.uint8)[3::4].reshape(48, 48) > 0
        assert is_covered.mean() > 0.3 and is_covered[1:-1, 1:-1].sum() == is_covered.sum()
    pool.release()
    assert len(pictures) == len(designs)
