"""Reading recordings: CSV or TSV files with the columns time, x and y."""

import csv
import io
import itertools
import math
import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from shufflepuck.files import clean_text
from shufflepuck.fit.parameters import PARAMETERS
from shufflepuck.fit.reading import headers
from shufflepuck.fit.reading.cells import decimal_mark, read_cell, rejoined
from shufflepuck.fit.reading.headers import Column, HeaderError, PathColumns, Quantity
from shufflepuck.fit.samples import Array, Recording, RecordingError, Samples, frame_length
from shufflepuck.table.errors import LONGEST_QUOTE

MOST_BYTES = 32_000_000  # in all the files together
MOST_ROWS = 500_000
MOST_COLUMNS = 500

_MOST_TEXT_ROWS = 10_000  # in a file. Each is slow to read, since it may hold headers.
_OPENING = 4096  # bytes, which show whether a file is text
_HEAD_ROWS = 200  # the headers are among these
_SHUFFLED = 0.25  # if more of the steps in time go back, the rows have been sorted by something else
_SPACES = " "
_DELIMITERS = ("\t", ";", ",", "|", _SPACES)
_SPACED_CELL = re.compile(r"\S+(?: *[(\[][^()\[\]]{0,20}[)\]])?")  # a unit belongs to the word before it
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_STARTS_WITH_A_NUMBER = re.compile(r"\s*[-+\u2212']?[.,]?\d")
_EXAMPLE = "such as 'time (s), x (cm), y (cm)'"


class _CsvRow(NamedTuple):
    line: int
    cells: list[str]

    def under(self, column: Column) -> str:
        return self.cells[column.place] if column.place < len(self.cells) else ""


@dataclass
class _Export:
    """A row of headers, and the rows below it. Exports that were pasted together have one each."""

    line: int
    headers: list[str]
    tracks: list[PathColumns]
    rows: list[_CsvRow] = field(default_factory=list)


def read_recordings(paths: Sequence[Path], rate: float | None = None) -> list[Recording]:
    """Raises `RecordingError`, and does so at once if the files are too large.

    `rate` is the frames a second at which they were filmed, if their own clocks are wrong.
    """
    texts = []
    bytes_left, rows_left = MOST_BYTES, MOST_ROWS
    for path in paths:
        content = _content_of(path, bytes_left + 1)
        bytes_left -= len(content)
        if bytes_left < 0:
            raise _too_much(path, f"{MOST_BYTES // 1_000_000} MB")
        text = clean_text(content)
        rows_left -= text.count("\n")
        if rows_left < 0:
            raise _too_much(path, f"{MOST_ROWS:,} rows")
        texts.append(text)
    return [_recording_in(text, str(path), rate) for path, text in zip(paths, texts, strict=True)]


def _too_much(path: Path, limit: str) -> RecordingError:
    return RecordingError(f"{path}: a fit takes at most {limit} in all. A few dozen shots are plenty.")


def _content_of(path: Path, most_bytes: int) -> bytes:
    if os.path.isdir(path):
        raise RecordingError(f"{path}: this is a folder. Name the files in it.")
    try:
        with path.open("rb") as file:
            content = file.read(most_bytes)
    except OSError as error:
        message = f"{path}: cannot be read ({error.strerror}). Check its path and permissions."
        raise RecordingError(message) from None
    opening = clean_text(content[:_OPENING])
    if content.startswith(_WORKBOOK_MARKS) or opening.lstrip().startswith("<?xml"):
        raise RecordingError(f"{path}: this is a workbook or a tracker's own file. Export or save it as CSV.")
    if "\0" in opening.rstrip("\0"):
        raise RecordingError(
            f"{path}: this is not text, nor a video that can be read. Give an MP4, a MOV or a tracker's CSV."
        )
    return content


def _recording_in(text: str, name: str, rate: float | None) -> Recording:
    delimiter = _delimiter_of(text, name)
    exports = [export for export in _exports_in(_rows_of(text, delimiter, name), name) if export.rows]
    if exports and all(track.is_a_mallets for export in exports for track in export.tracks):
        raise RecordingError(
            f"{name}:{exports[0].line}: by its name, this is the track of a mallet. Leave the file out, or "
            "name the track 'puck' if that is what it follows."
        )
    runs = []
    has_angle_unit, length_unit = False, None
    for export in exports:
        _refuse_a_sweep(export, name)
        rows = [_whole_row(row, export, name) for row in export.rows] if delimiter == "," else export.rows
        for track in export.tracks:
            if track.is_a_mallets:
                continue
            if track.time.counts_frames and not rate:
                raise RecordingError(
                    f"{name}:{export.line}: '{track.time.header}' counts frames. "
                    "Give the frame rate with --fps."
                )
            try:
                runs += _runs_along(track, rows, name)
            except HeaderError as fault:
                raise RecordingError(f"{name}:{export.line}: {fault}") from None
            length_unit = None if track.is_in_pixels else track.x.size_of(track.x.unit_name)
            has_angle_unit |= bool(track.angle and track.angle.unit_name)
    if not runs:
        raise RecordingError(f"{name}: no row has a time, an x and a y. Track the puck, and export again.")
    if rate:
        counts_frames = exports[0].tracks[0].time.counts_frames
        frame = 1.0 if counts_frames else frame_length(runs)
        runs = [replace(run, times=run.times / (frame * rate)) for run in runs]
    return Recording(name, runs, has_angle_unit, length_unit)


def _whole_row(row: _CsvRow, export: _Export, name: str) -> _CsvRow:
    try:
        return row._replace(cells=rejoined(row.cells, len(export.headers)))
    except ValueError:
        raise RecordingError(
            f"{name}:{row.line}: this row has more numbers than there are headers, so its commas seem to be "
            "both decimal marks and separators. Export it with semicolons or tabs between the columns."
        ) from None


def _refuse_a_sweep(export: _Export, name: str) -> None:
    """`shot --sweep` writes the swept key first. No one table gives all its shots."""
    key = export.headers[0]
    if key in {parameter.key for parameter in PARAMETERS} and len({row.cells[0] for row in export.rows}) > 1:
        raise RecordingError(
            f"{name}:{export.line}: these shots differ in {key}, so no one table fits them. "
            "Keep the rows of one value, or run `shot` with --set in place of --sweep."
        )


def _rows_of(text: str, delimiter: str, name: str) -> Iterator[_CsvRow]:
    lines = io.StringIO(text)
    if delimiter == _SPACES:
        for number, line in enumerate(lines, 1):
            yield _CsvRow(number, _SPACED_CELL.findall(line.lstrip("# "))[:MOST_COLUMNS])
        return
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line_number = 1
    try:
        for cells in reader:
            yield _CsvRow(line_number, cells[:MOST_COLUMNS])
            line_number = reader.line_num + 1
    except csv.Error:
        message = (
            f"{name}:{line_number}: a cell here never ends. Close its quotes, or check that this is CSV."
        )
        raise RecordingError(message) from None


def _delimiter_of(text: str, name: str) -> str:
    """The one that gives a row of headers."""
    heads = []
    for delimiter in _DELIMITERS:
        head = list(itertools.islice(_rows_of(text, delimiter, name), _HEAD_ROWS))
        if any(headers.tracks_in(row.cells) for row in head):
            return delimiter
        heads += head
    raise _no_headers(heads, name)


def _no_headers(rows: list[_CsvRow], name: str) -> RecordingError:
    """It blames the row that comes nearest."""
    needed = (Quantity.TIME, Quantity.X, Quantity.Y)

    def lacking(row: _CsvRow) -> list[str]:
        found = {column.quantity for column in headers.columns_in(row.cells)}
        return [quantity.value for quantity in needed if quantity not in found]

    if not any(cell.strip() for row in rows for cell in row.cells):
        return RecordingError(f"{name}:1: the file is empty. Track the puck, and export again.")
    nearest = min(rows, key=lambda row: len(lacking(row)))
    if len(lacking(nearest)) == len(needed):
        return RecordingError(f"{name}:1: there are no headers. Put a row above the numbers, {_EXAMPLE}.")
    return RecordingError(
        f"{name}:{nearest.line}: no column is headed {' or '.join(lacking(nearest))}. "
        f"Export the time and both coordinates in one file, under headers {_EXAMPLE}."
    )


def _exports_in(rows: Iterator[_CsvRow], name: str) -> list[_Export]:
    exports: list[_Export] = []
    text_rows = 0
    for above, row in itertools.pairwise(itertools.chain([_CsvRow(0, [])], rows)):
        export = exports[-1] if exports else None
        if not any(row.cells):
            continue
        if export and _is_a_sample(row, export):
            export.rows.append(row)
        elif tracks := headers.tracks_in(row.cells, names=above.cells):
            last = max(place for place, cell in enumerate(row.cells) if cell)
            exports.append(_Export(row.line, row.cells[: last + 1], tracks))
        elif export and not export.rows and headers.is_unit(_unit_under(export.tracks[0].x, row)):
            export.tracks = [_with_units(track, row) for track in export.tracks]
        elif export:
            export.rows.append(row)
            text_rows += 1
        if text_rows > _MOST_TEXT_ROWS:
            raise RecordingError(
                f"{name}:{row.line}: over {_MOST_TEXT_ROWS:,} rows up to here have no number for the time "
                "or for x. Check that the headers stand over the right columns."
            )
    return exports


def _is_a_sample(row: _CsvRow, export: _Export) -> bool:
    """A lost frame is one too."""
    columns = (column for track in export.tracks for column in (track.time, track.x))
    return any(_STARTS_WITH_A_NUMBER.match(row.under(column)) for column in columns)


def _unit_under(column: Column, row: _CsvRow) -> str:
    return row.under(column).strip(" ()[]").lower()


def _with_units(track: PathColumns, row: _CsvRow) -> PathColumns:
    """Some programs write the units in a row of their own."""
    columns = {
        column.quantity.value: column._replace(unit_name=column.unit_name or _unit_under(column, row))
        for column in track.measures
    }
    return track._replace(**columns)


def _runs_along(track: PathColumns, rows: list[_CsvRow], name: str) -> list[Samples]:
    if track.time.holds_steps:  # each counts, even that of a frame which was lost
        rows = [
            row for row in rows if any(_STARTS_WITH_A_NUMBER.match(row.under(own)) for own in track.measures)
        ]
    else:
        rows = _timed_rows(track, rows, name)
    mark = decimal_mark(row.under(column) for row in rows for column in track.measures)
    times, xs, ys = (_numbers(column, rows, mark, name) for column in (track.time, track.x, track.y))
    if track.time.holds_steps:
        times = np.nancumsum(times)
    unknown = np.full(len(rows), math.nan)
    angles = _numbers(track.angle, rows, mark, name) if track.angle else unknown
    samples = Samples(times, np.column_stack([xs, ys]), angles, noise=unknown)
    is_tracked = np.isfinite(times + xs + ys)

    by_run = defaultdict(list)
    run = ""
    for index, row in enumerate(rows):
        if track.run:
            run = row.under(track.run).strip().casefold() or run  # it may be written only on its first row
        if is_tracked[index]:
            by_run[run].append(index)
    return [_in_order(samples[np.array(indices)]) for indices in by_run.values()]


def _in_order(run: Samples) -> Samples:
    """A clock that goes back only now and then has started again for another shot."""
    is_shuffled = np.count_nonzero(np.diff(run.times) < 0) > _SHUFFLED * len(run)
    return run[np.argsort(run.times, kind="stable")] if is_shuffled else run


def _timed_rows(track: PathColumns, rows: list[_CsvRow], name: str) -> list[_CsvRow]:
    """All but the titles and notes between the samples, and the totals below them."""
    timed = [row for row in rows if _STARTS_WITH_A_NUMBER.match(row.under(track.time))]
    last_line = timed[-1].line if timed else math.inf
    for row in rows:
        has_place = all(_STARTS_WITH_A_NUMBER.match(row.under(column)) for column in (track.x, track.y))
        if has_place and row.line < last_line and not _STARTS_WITH_A_NUMBER.match(row.under(track.time)):
            _numbers(track.time, [row], ".", name)  # which passes if it only marks a lost frame
    # A title may start with a number too, but it stands alone.
    return [row for row in timed if row.under(track.x).strip() and row.under(track.y).strip()]


def _numbers(column: Column, rows: list[_CsvRow], mark: str, name: str) -> Array:
    """In s, m or rad, if a unit is given."""
    usual_size = column.size_of(column.unit_name)
    numbers = []
    for row in rows:
        cell = row.under(column)
        try:
            number, unit_name = read_cell(cell, mark)
            numbers.append(number * (column.size_of(unit_name) if unit_name else usual_size))
        except (ValueError, HeaderError):
            raise RecordingError(
                f"{name}:{row.line}: '{cell[:LONGEST_QUOTE]}' under '{column.header[:LONGEST_QUOTE]}' is not "
                "a number. Correct it, or leave the cell empty if that frame was lost."
            ) from None
    return np.array(numbers)
