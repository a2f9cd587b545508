import copy

import pytest

from shufflepuck.render.gl.gpu import Pool


@pytest.fixture
def pool(gpu):
    pool = Pool(gpu)
    yield pool
    pool.release()


@pytest.fixture
def hardware(gpu):
    """Whatever the driver is, it is taken for a GPU."""
    hardware = copy.copy(gpu)
    hardware.is_software = False
    return hardware


@pytest.fixture
def software(gpu):
    software = copy.copy(gpu)
    software.is_software = True
    return software
