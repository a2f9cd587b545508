"""Maps as people type them: the right table or a refusal that names the row, and never another table."""

import random
import re

import pytest

from shufflepuck import TableError, load_table
from shufflepuck.table.errors import BadTileError
from shufflepuck.table.files.map_checks import check_rows
from shufflepuck.table.files.map_parser import find_rows
from tests.maps import ROOM

ROWS = ROOM.split()


@pytest.fixture
def rows_of(table_file):
    return lambda text: load_table(table_file(text, "room.txt")).map.rows.split()


def with_row(number, text):
    return "\n".join([*ROWS[: number - 1], text, *ROWS[number:]])


@pytest.mark.parametrize("number", [1, 6, 11])
@pytest.mark.parametrize(
    "note", ["  <- far goal", "<- here", " (3 tiles)", "\tplayer 1", ",goal", " # was 101"]
)
def test_a_note_after_a_row_changes_nothing(number, note, rows_of):
    assert rows_of(with_row(number, ROWS[number - 1] + note)) == ROWS


@pytest.mark.parametrize("number", [1, 11])
@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("111OOO111111", "column 4: 'O' is not a tile"),
        ("1OOOOOOOOOO1", "column 2: 'O' is not a tile"),
        ("1ooooooo1", "column 2: 'o' is not a tile"),
        ("1 O O O O O O O O O O 1", "column 2: 'O' is not a tile"),
        ("11OOOOOOOO11  <- goal", "column 3: 'O' is not a tile"),
        ("1..........1", "column 2: '.' is not a tile"),
        ("11  GOAL  11", "column 3: .*"),
        ("111   111111", "column 10: .*A space is not a tile"),
        ("1          1", "column 3: .*A space is not a tile"),
        ("111      111  <- goal", "column 7: .*A space is not a tile"),
        ("11100011111  <- goal", "column 12: this row has 11 tiles"),
        ("111000", "column 7: this row has 6 tiles"),
        ("goal: 111000111111", "column 1: 'g' is not a tile.*a line of its own"),
        ("#11000111111", "column 1: '#' is not a tile"),
        ("111#00111111", "column 4: '#' is not a tile"),
        ("lllOOOllllll", "column 1: 'l' is not a tile"),
        ("IIIoooIIIIII", "column 1: 'I' is not a tile"),
        ("lll000llllll  <- the goal of this end", "column 1: 'l' is not a tile"),
        ("l,l,l,O,O,O,l,l,l,l,l,l", "column 1: 'l' is not a tile"),
        ("lllOxOlllll", "column 1: 'l' is not a tile"),
        ("11l\u041e\u041e\u041el11111", "column 3: 'l' is not a tile"),
        ("goal: lllOOOllllll", "column 1: 'g' is not a tile"),
        ("XXX...XXXXXX", "column 1: 'X' is not a tile"),
        ("W,W,W,0,0,0,W,W,W,W,W,W", "column 1: 'W' is not a tile"),
        ("###000######", "column 1: '#' is not a tile"),
        ("#11000111111 # goal", "column 1: '#' is not a tile"),
        ("1,goal,1", "column 2: 'g' is not a tile"),
        ("###00######", "column 1: '#' is not a tile"),
        ("###   ######", "column 1: '#' is not a tile"),
        ("#..........#", "column 1: '#' is not a tile"),
        ("// 111000111111", "column 1: '/' is not a tile.*start any other text with #"),
        ("# Level 1111000111111", "column 1: '#' is not a tile.*a line of its own"),
    ],
)
def test_a_mistyped_end_row_is_refused_by_its_number(number, row, words, rows_of):
    with pytest.raises(TableError, match=f"room.txt:{number + 1}: row {number}, {words}"):
        rows_of("My room\n" + with_row(number, row))


@pytest.mark.parametrize(
    "text",
    [
        *("Level 2", "1", "101", "Room 101", "1st try", "World 1-1", "1 v 1", "10 things", "Version 1.0"),
        *("Saved 2021-12-21 10:20:01", "Zoo 2", "Hole in 1, by Lili", "\u684c 1", "=== Room 1 ==="),
        *("2026-12-25", "2021-12-21", "21/12/2021 at home", "12 x 11", "12 11", "------------"),
        *("0 = floor, 1 = wall, 2 = hole", "1 = wall\n0 = floor\n2 = hole", "A,B,C,D,E,F,G,H,I,J,K,L"),
        *("0,1,2,3,4,5,6,7,8,9,10,11", "123456789012", "# 111100001111", "#111100001111"),
        *("# was 111100001111", "# old goal: 11110000111111", "# 11000111111", "[Map]", 'name = "Room"'),
    ],
)
def test_a_title_is_no_row(text, rows_of):
    assert rows_of(f"{text}\n{ROOM}") == ROWS


@pytest.mark.parametrize("title", ["Room 101", "5 x 6", "1"])
def test_a_title_as_wide_as_a_narrow_map_is_no_row(title, rows_of):
    rows = ["11011", "10001", "10001", "10001", "10001", "11011"]
    assert rows_of("\n".join([title, *rows])) == rows


@pytest.mark.parametrize(
    "legend",
    ["1 = wall\n0 = floor\n2 = hole", "\nKey:\n1,wall\n0,floor", "0=floor 1=wall 2=hole", "Drawn 2026-12-25"],
)
def test_a_legend_under_the_map_is_no_row(legend, rows_of):
    assert rows_of(ROOM + legend) == ROWS


@pytest.mark.parametrize("comment", ["#{}", "# {}", "## {}", "  # {}1", "# was {}", "############", "#"])
@pytest.mark.parametrize("number", [1, 6, 11])
def test_a_comment_may_stand_anywhere(comment, number, rows_of):
    row = ROWS[number - 1]
    assert rows_of(with_row(number, f"{comment.format(row)}\n{row}\n{comment.format(row)}")) == ROWS


@pytest.mark.parametrize("kept", range(1, 12))
def test_a_file_that_was_cut_short_in_its_last_row_is_refused(kept, rows_of):
    with pytest.raises(TableError, match=f"row 11, column {kept + 1}: this row has {kept} tiles"):
        rows_of(with_row(11, ROWS[-1][:kept]))


@pytest.mark.parametrize("border", ["", " ", ",", "\t"])
def test_no_mix_of_look_alikes_drops_an_end_row(border):
    rng = random.Random(border)
    alike = {"0": "0Oo\u041e", "1": "1lIi"}
    for _ in range(300):
        rows = random_rows(rng)
        end = rng.choice([0, -1])
        rows[end] = "".join(rng.choice(alike[tile]) for tile in rows[end])
        text = "\n".join(["My room", *map(border.join, rows), "1 = wall"])
        assert [row.tiles for row in find_rows(text)] == rows, text


@pytest.mark.parametrize("key", ["tile = 0.1", "puck.radius = 0.02", "[Rails]\nRestitution=0.9"])
def test_a_key_beside_a_map_is_refused(key, rows_of):
    for text in (f"{key}\n{ROOM}", ROOM + key):
        with pytest.raises(TableError, match=r"room\.txt:\d+: \w+ is a key of a table"):
            rows_of(text)


def test_an_endless_text_is_refused_before_it_is_read(rows_of):
    with pytest.raises(TableError, match="limit of 10,000 lines"):
        rows_of("a\n" * 400_000)


def test_words_between_rows_are_refused(rows_of):
    with pytest.raises(TableError, match=r"room\.txt:6: row 6, column 1: 'm' is not a tile"):
        rows_of(with_row(6, "middle"))


def sheet(rows, border=",", floor="0", cell="{}"):
    cells = {"0": floor and cell.format(floor), "1": cell.format(1), "2": cell.format(2)}
    return "".join(border.join(cells[tile] for tile in row) + "\n" for row in rows)


@pytest.mark.parametrize("floor", ["0", ""])
@pytest.mark.parametrize(
    ("border", "cell"),
    [
        *((border, "{}") for border in (",", ";", "\t", ", ", " | ")),
        *(
            (",", cell)
            for cell in ('"{}"', "{}.0", "{}.00", "{}E+00", "{}.0e0", '"{},0"', "{}.000000000000000000e+00")
        ),
        *((border, "{},0") for border in (";", "\t")),
    ],
)
def test_a_spreadsheet_reads_like_the_clean_map(border, cell, floor, rows_of):
    grid = sheet(ROWS, border, floor, cell)
    assert rows_of(grid) == ROWS
    lines = ["My room", "", *grid.splitlines(), "", f"1{border}wall", f"2{border}hole"]
    assert rows_of("".join(f"{border}{line}{border * 2}\n" for line in lines)) == ROWS


def test_a_few_empty_cells_among_zeros_are_floor(rows_of):
    assert rows_of(sheet(ROWS[:1], floor="") + sheet(ROWS[1:]).replace("0", "", 3)) == ROWS


def test_empty_columns_only_space_out_a_map_that_is_whole_without_them(rows_of):
    spaced_out = sheet(ROWS, ",,")
    assert rows_of(spaced_out) == ROWS
    with pytest.raises(TableError, match="row 1, column 12: this row has 11 tiles"):
        rows_of(spaced_out.replace("0", "", 1))


def test_a_short_row_whose_decimals_have_run_together_is_refused(rows_of):
    narrow = sheet(["1011", "1001", "1001", "1011"], cell="{}.0")
    with pytest.raises(TableError, match=r"row 1, column 2: '\.' is not a tile"):
        rows_of(narrow.replace(",", ".", 1))


@pytest.mark.parametrize("floor", ["0", ""])
@pytest.mark.parametrize("number", [1, 6, 11])
@pytest.mark.parametrize("error", ["#N/A", "#DIV/0!", "#REF!"])
def test_a_spreadsheets_error_starts_no_comment(error, number, floor, rows_of):
    lines = sheet(ROWS, floor=floor).splitlines()
    lines[number - 1] = error + lines[number - 1][1:]
    with pytest.raises(TableError, match=f"row {number}, column 1: '#' is not a tile"):
        rows_of("\n".join(lines))


def test_full_width_digits_are_tiles(rows_of):
    assert rows_of(ROOM.translate(str.maketrans("012", "\uff10\uff11\uff12"))) == ROWS


def test_a_fraction_is_no_tile(rows_of):
    with pytest.raises(TableError, match=r"row 6, column 8: '\.' is not a tile"):
        rows_of(sheet(ROWS, cell="{}.0").replace("2.0", "0.5", 1))


def random_rows(rng):
    width = rng.choice([3, 4, 5, 6, 8, 11, 12, 20])

    def end():
        left = rng.randint(1, width - 2)
        return ("1" * left + "0" * rng.randint(1, width - 1 - left)).ljust(width, "1")

    middle = [
        "1" + "".join(rng.choices("012", (8, 1, 1), k=width - 2)) + "1" for _ in range(rng.randint(1, 4))
    ]
    return [end(), *middle, end()]


STYLES = {
    "bare": lambda rows: "\n".join(rows),
    "spaced": lambda rows: "".join(" ".join(row) + "\n" for row in rows),
    "commas": lambda rows: "Room,,\n" + "".join(",".join(row) + ",\n" for row in rows),
    "decimals": lambda rows: sheet(rows, cell="{}.0"),
    "blanks": lambda rows: "Room,,\n" + sheet(rows, floor="") + "1,wall\n",
    "blanks and a note": lambda rows: sheet(rows, floor="").replace("\n", ",,far goal\n", 1),
    "title and legend": lambda rows: "\n".join(["Level 2", *rows, "1 = wall", "0 = floor"]),
    "notes": lambda rows: "\n".join([f"{rows[0]}  <- far goal", *rows[1:-1], f"{rows[-1]} near goal"]),
    "comments": lambda rows: "\n".join(["# Level 1", f"{rows[0]} # far", *rows[1:], "# the end"]),
}
SLIPS = "0123Ox.#/<-, \t\n"


def slips_of(text):
    """Every text that is one character away."""
    for index in range(len(text) + 1):
        before, after = text[:index], text[index:]
        yield before + after[1:]
        for character in SLIPS:
            yield before + character + after
            yield before + character + after[1:]


def has_row_commented_out(text, rows):
    """A whole row that stands apart in a comment is what somebody who means to leave it out would type."""
    for row in rows:
        spelled = "[ ,]*".join(row.replace("0", "_")).replace("_", "0?")
        if re.search(rf"(?m)(^#|#.*[ \t,]| #){spelled}", text.replace(".0", "")):
            return True
    return False


@pytest.mark.slow
@pytest.mark.parametrize("style", STYLES)
def test_no_slip_of_one_character_gives_a_map_of_another_size(style):
    rng = random.Random(style)
    for _ in range(8):
        rows = random_rows(rng)
        clean = STYLES[style](rows)
        assert [row.tiles for row in find_rows(clean)] == rows
        slips = sorted(set(slips_of(clean)))
        for text in rng.sample(slips, min(len(slips), 400)):
            found = find_rows(text)
            try:
                check_rows(found)
            except BadTileError:
                continue
            read = [row.tiles for row in found]
            if has_row_commented_out(text, rows):
                assert any(read == rows[:gone] + rows[gone + 1 :] for gone in range(len(rows) + 1)), text
                continue
            assert [len(row) for row in read] == [len(row) for row in rows], text
            changed = [row for row, original in zip(read, rows, strict=True) if row != original]
            assert len(changed) <= 1, text
            assert all(is_written(row, text) for row in changed), text


def is_written(row, text):
    return re.search("[ ,]*".join(row).replace("0", "0?"), text.replace(".0", "")) is not None


@pytest.mark.slow
def test_a_slip_is_refused_at_its_own_line_or_played_as_it_reads(table_file):
    text = "My room\n" + ROOM
    slips = sorted(set(slips_of(text)) - {text})
    for slipped in random.Random(1).sample(slips, 300):
        if has_row_commented_out(slipped, ROWS):
            continue
        unchanged = max(end for end in range(len(text) + 1) if slipped.startswith(text[:end]))
        line = text.count("\n", 0, unchanged) + 1
        try:
            table = load_table(table_file(slipped, "room.txt"))
        except TableError as error:
            place = re.search(r"room\.txt:(\d+): row \d+, column \d+: ", str(error))
            assert int(place[1]) in (line, line + 1), slipped
        else:
            assert table.map.rows.split() == re.findall("[012]{12}", re.sub("[ ,\t]", "", slipped)), slipped
