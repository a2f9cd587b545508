"""Recordings as trackers and spreadsheets save them."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shufflepuck.fit.reading import files
from shufflepuck.fit.reading.cells import read_cell
from shufflepuck.fit.reading.files import read_recordings
from shufflepuck.fit.samples import RecordingError

SAMPLES = [(0.0, 0.254, -1.27), (0.02, 0.508, 1.016)]  # what every form below says, in s and m
FORMS = {
    "plain": "time,x,y\n0,0.254,-1.27\n0.02,0.508,1.016\n",
    "any case and order": "Y,TIME,X\n-1.27,0,.254\n1.016,.02,.508",
    "units": "t (ms),x (cm),y [mm]\n0,25.4,-1270\n20,50.8,1016\n",
    "units as suffixes": "time_s,pos_x_in,pos_y_in\n0,10,-50\n0.02,20,40\n",
    "one unit for both axes": "t,x / cm,y\n0,25.4,-127\n0.02,50.8,101.6\n",
    "a row of units": "t,x,y\nms,cm,cm\n0,25.4,-127\n20,50.8,101.6\n",
    "units in the header and below it": "t (ms),x (cm),y (cm)\n-,cm,cm\n0,25.4,-127\n20,50.8,101.6\n",
    "units in the cells": "t,x,y\n0 ms,25.4 cm,-127 cm\n20 ms,50.8 cm,101.6 cm\n",
    "decimal commas": "t;x;y\r\n0;0,254;\u22121,27\r\n0,02;0,508;1,016\r\n",
    "quoted decimal commas": 't,x,y\n0,"0,254","-1,27"\n"0,02","0,508","1,016"\n',
    "thousands": 't,x (mm),y (mm)\n0.00,254,"-1,270"\n0.02,508,"1,016"\n',
    "a title and empty rows": "Shot 1, Friday\n\n,,\nt,x,y\n\n0,0.254,-1.27\n,,\n0.02,0.508,1.016\n\n",
    "totals": "t,x,y\n0,0.254,-1.27\n0.02,0.508,1.016\nMean,0.381,-0.127\n",
    "lost frames": "t,x,y\n0,0.254,-1.27\n0.005,,\n0.01,NaN,NaN\n0.015,#N/A,0.3\n0.02,0.508,1.016\n",
    "spaces": "# t (s) x (m) y (m)\n0  0.254 -1.27\n0.02  0.508 1.016\n",
    "sorted by a column": "t,x,y\n0.02,0.508,1.016\n0,0.254,-1.27\n",
    "UTF-16": "t\tx\ty\r\n0\t0.254\t-1.27\r\n0.02\t0.508\t1.016\r\n".encode("utf-16"),
    "Tracker": "mass A\nt\tv_{x}\tx\ty\tθ_{r}\n0E0\t\t2.54E-1\t-1.27E0\t7\n2E-2\t9\t5.08E-1\t1.016E0\t8\n",
    "a clock": "Time;Puck X (cm);Puck Y (cm)\n0:00:00:00;25,4;-127\n0:00:00:02;50,8;101,6\n",
    "a mallet too": "t,mallet x,mallet y,puck x,puck y\n0,9,9,0.254,-1.27\n0.02,9,9,0.508,1.016\n",
    "Tracker's commas": ",puck,,\nt,x,y,\n0,000E0,2,540E-1,-1,270E0,\n2,000E\u22122,5,080E-1,1,016E0,\n",
    "the same with a gap": "t,v,x,y\n0,0E0,,2,54E-1,\u22121,27E0\n2,0E-2,9,0E0,5,08E-1,1,016E0\n",
    "plain decimal commas between commas": "t,x,y\n0,00,0,254,-1,27\n0,02,0,508,1,016\n",
    "named tracks": "#multi:\n,mallet,,puck,\nt,x,y,x,y\n0,9,9,0.254,-1.27\n0.02,9,9,0.508,1.016\n",
    "only the mallet named": ",mass A,,Mallet 1,\nt,x,y,x,y\n0,0.254,-1.27,9,9\n0.02,0.508,1.016,9,9\n",
    "a mallet below": "puck\nt,x,y\n0,0.254,-1.27\n0.02,0.508,1.016\npaddle\nt,x,y\n0,9,9\n0.02,8,8\n",
    "a mallet in the title": "Shots with the new mallet\nt,x,y\n0,0.254,-1.27\n0.02,0.508,1.016\n",
    "steps in time": "dt (ms),x,y\n,0.254,-1.27\n10,,\n10,0.508,1.016\n",
    "frames and steps beside the time": "frame,dt,t,x,y\n7,1,0,0.254,-1.27\n8,1,0.02,0.508,1.016\n",
    "pixels beside metres": "t,x (px),y (px),x (m),y (m)\n0,9,9,0.254,-1.27\n0.02,9,9,0.508,1.016\n",
}


@pytest.fixture
def read(table_file):
    return lambda content: read_recordings([table_file(content, "shots.csv")])[0]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_samples(form, read):
    [run] = read(FORMS[form]).runs
    np.testing.assert_allclose(np.column_stack([run.times, run.positions]), SAMPLES)
    assert np.isnan(run.angles).all()


@pytest.mark.parametrize(
    "text",
    [
        "run,t,x,y\n1,0,1,0\n2,0,3,0\n1,1,2,0\n2,1,4,0\n",
        "shot,t,x,y\nleft,0,1,0\n,1,2,0\nright,0,3,0\n,1,4,0\n",
        "First\nt,x,y\n0,1,0\n1,2,0\n\nSecond\ny,x,t\n0,3,0\n0,4,1\n",
        "t,x,y,x,y\n0,1,0,3,0\n1,2,0,4,0\n",
    ],
    ids=["numbered", "named once", "pasted together", "side by side"],
)
def test_runs_are_told_apart(text, read):
    assert [run.positions[:, 0].tolist() for run in read(text).runs] == [[1, 2], [3, 4]]


@pytest.mark.parametrize(("header", "angle"), [("angle", 90), ("θ (°)", math.pi / 2), ("Angle [rad]", 90)])
def test_an_angle_is_in_radians_if_it_has_a_unit(header, angle, read):
    recording = read(f"t,x,y,{header}\n0,0,0,90\n")
    assert recording.runs[0].angles == pytest.approx([angle])
    assert recording.has_angle_unit == (header != "angle")


def test_pasted_exports_each_keep_their_own_unit_of_angle(read):
    runs = read("t,x,y,angle (deg)\n0,0,0,180\nt,x,y,angle (rad)\n0,0,0,2\n").runs
    assert [run.angles[0] for run in runs] == pytest.approx([math.pi, 2])


@settings(max_examples=50)
@given(st.floats(-1e9, 1e9), st.sampled_from([".,", ",."]), st.sampled_from([",.3f", ".3f", ".12e"]))
def test_a_number_is_read_as_either_country_writes_it(number, marks, style):
    cell = format(number, style).translate(str.maketrans(".,", marks))
    assert read_cell(cell, mark=marks[0])[0] == pytest.approx(number, abs=1e-3)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", r"shots.csv:1: the file is empty"),
        ("0,1,2\n1,2,3\n", r"shots.csv:1: there are no headers"),
        ("Title\nrow,x,y\n1,2,3\n", r"shots.csv:2: no column is headed time"),
        ("t,x,y\n0,1,5,2,5\n", r"shots.csv:2: .* both decimal marks and separators"),
        ("mallet\nt,x,y\n0,1,2\n", r"shots.csv:2: .* track of a mallet"),
        ('<?xml version="1.0"?>\n<Workbook x="1" t="2">'.encode("utf-8-sig"), "a tracker's own file"),
        ("t,x,y\n", r"shots.csv: no row has a time"),
        ("t,x,y\n0,1,2\n1,2,oops\n", r"shots.csv:3: 'oops' under 'y' is not a number"),
        ("t,x,y\n0,1,2\n1,1e999,2\n", r"shots.csv:3: '1e999' under 'x' is not a number"),
        ("t (frames),x,y\n0,1,2\n", r"shots.csv:1: .* counts frames.*frame rate"),
        ("t,x (ells),y\n0,1,2\n", r"shots.csv:1: the unit of 'x \(ells\)' is not known. Use m, cm"),
        ("surface.drag,t,x,y\n0.1,0,1,2\n0.2,0,1,2\n", r"shots.csv:1: these shots differ in surface.drag"),
        (b"PK\x03\x04sheet", r"shots.csv: this is a workbook.*CSV"),
        (b"\0\0\0\x18" + bytes(range(256)), r"shots.csv: this is not text, nor a video"),
    ],
)
def test_a_bad_file_is_refused_with_its_place_and_the_mend(content, message, read):
    with pytest.raises(RecordingError, match=message):
        read(content)


@pytest.mark.parametrize(
    "text", ["frame,x,y\n0,0,0\n1,1,1\n3,2,2\n4,3,3\n", "t,x,y\n0,0,0\n.04,1,1\n.12,2,2\n.16,3,3\n"]
)
def test_a_given_rate_sets_the_clock(text, table_file):
    [recording] = read_recordings([table_file(text, "shots.csv")], rate=100)
    assert recording.runs[0].times == pytest.approx([0, 0.01, 0.03, 0.04])


def test_endless_text_is_refused_but_lost_frames_are_not(read, monkeypatch):
    monkeypatch.setattr(files, "_MOST_TEXT_ROWS", 3)
    assert len(read("t,x,y\n0,1,2\n" + "1,,\n,,\n" * 9).runs[0]) == 1
    with pytest.raises(RecordingError, match=r"shots\.csv:6: over 3 rows"):
        read("t,x,y\n0,1,2\n" + "no,numbers,here\n" * 9)


def test_what_cannot_be_opened_is_named(tmp_path):
    with pytest.raises(RecordingError, match=r"missing\.csv: cannot be read"):
        read_recordings([tmp_path / "missing.csv"])
    with pytest.raises(RecordingError, match="this is a folder"):
        read_recordings([tmp_path])


@pytest.mark.parametrize(("limit", "size", "words"), [("MOST_ROWS", 5, "5 rows"), ("MOST_BYTES", 30, " MB")])
def test_the_limits_are_on_all_files_together_and_come_before_any_parsing(
    limit, size, words, table_file, monkeypatch
):
    monkeypatch.setattr(files, limit, size)
    unreadable = table_file("no\nheaders\nat all\n", "shots.csv")
    with pytest.raises(RecordingError, match="no headers"):
        read_recordings([unreadable])
    with pytest.raises(RecordingError, match=f"at most .*{words} in all"):
        read_recordings([unreadable, unreadable])
