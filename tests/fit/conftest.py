import pytest

from shufflepuck import load_table
from shufflepuck.fit.reading.files import read_recordings
from shufflepuck.fit.segmenting.pipeline import segment
from tests.fit.simulator import as_csv


@pytest.fixture
def segmented(table_file):
    """The trajectories and the notes that these rows give."""

    def run(rows, header="run,time,x,y", table="classic", overrides=None):
        recordings = read_recordings([table_file(as_csv(rows, header), "shots.csv")])
        return segment(recordings, load_table(table, overrides or {}), advance=lambda share: None)

    return run
