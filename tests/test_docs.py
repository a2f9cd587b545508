"""The manual's examples run, and its reference is the code's."""

import json
import re
import shlex
from pathlib import Path

import pytest
from matplotlib import pyplot

from shufflepuck import load_table
from shufflepuck.bots.roster import ROSTER
from shufflepuck.table.files.writing import key_reference

PAGES = {
    path: path.read_text(encoding="utf-8")
    for path in [Path("README.md"), Path("CHANGELOG.md"), *sorted(Path("docs").glob("*.md"))]
}


def blocks(language, *pages):
    texts = [PAGES[Path(page)] for page in pages] or PAGES.values()
    return [block for text in texts for block in re.findall(rf"^```{language}\n(.*?)^```", text, re.S | re.M)]


@pytest.mark.parametrize("code", blocks("python"), ids=lambda code: code.split("\n")[0][:40])
@pytest.mark.slow
def test_a_python_example_runs_with_the_tests_in_it(code, tmp_path, monkeypatch, cli):
    monkeypatch.chdir(tmp_path)
    pyplot.close("all")
    pyplot.switch_backend("agg")  # which needs no display
    cli("new", "mine.toml")
    exec(code, names := {})
    tests = [test for name, test in names.items() if name.startswith("test_")]
    assert len(tests) == code.count("def test_")
    for test in tests:
        test()
    assert all(Path(name).stat().st_size for name in re.findall(r'savefig\("(.*?)"', code))


def test_the_example_bot_is_15_lines_and_beats_the_weakest(cli, table_file):
    code = blocks("python", "docs/bots.md")[0]
    assert code.count("\n") <= 15
    result = json.loads(
        cli("match", f"{table_file(code, 'mybot.py')}:Striker", "pip", "--games", 3, "--jobs", 1, "--json")
    )
    assert result["wins"][0] >= 2


def test_the_example_tables_load(table_file):
    assert all(load_table(table_file(text)).name != "Classic" for text in blocks("toml", "docs/tables.md"))
    assert all(load_table(table_file(text, "room.txt")).map for text in blocks("text", "docs/tables.md"))


@pytest.mark.slow
def test_the_tuning_commands_run(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    commands = [
        shlex.split(line, comments=True)
        for block in blocks("sh", "docs/tuning.md")
        for line in block.splitlines()
    ]
    assert len([cli(*command[1:]) for command in commands if command[1] != "play"]) >= 4


def test_the_references_are_the_codes():
    assert key_reference() in PAGES[Path("docs/tables.md")]
    assert all(style.description in PAGES[Path("docs/playing.md")] for style in ROSTER.values())


def test_links_lead_somewhere_and_the_animation_is_small():
    for page, text in PAGES.items():
        for link in re.findall(r"\]\((?!http)([^)#]+)", text):
            assert (page.parent / link).exists(), (page, link)
    assert Path("docs/pictures/play.webp").stat().st_size < 1_400_000


def test_the_map_of_the_code_names_every_module_and_no_other():
    entries = re.findall(r"^- `([\w/]+)/`(.*(?:\n  .*)*)", PAGES[Path("docs/architecture.md")], re.M)
    named = {f"{folder}/{name}" for folder, entry in entries for name in re.findall(r"`(\w+)`", entry)}
    files = (file.relative_to("shufflepuck") for file in Path("shufflepuck").glob("*/**/[!_]*.py"))
    assert named == {file.with_suffix("").as_posix() for file in files}
