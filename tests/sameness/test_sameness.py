"""The same table, seed and commands give the same bits, whatever the system and the processor."""

import hashlib
import json
import math
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.sameness.digests import all_checksums, all_digests

FOLDER = Path(__file__).parent
STORED = json.loads((FOLDER / "digests.json").read_text())

# Python and numpy work some functions out by themselves, so those are disturbed as each process starts.
SITECUSTOMIZE = """
import math, numba, numpy

def disturb(module, name):
    true = getattr(module, name)
    setattr(module, name, lambda *arguments: true(*arguments) * (1 + 2**-52))

numba.njit(lambda: 0)()  # numba learns the true functions first
for name in ("hypot", "dist"):
    disturb(math, name)
for name in ("hypot", "sin", "cos", "exp", "expm1", "arctan2", "mean"):
    disturb(numpy, name)
"""

DISTURBED = f"""
import json, math, numpy

assert math.sin(1.0) != {math.sin(1.0)!r}, "the library was not preloaded"
assert numpy.mean([1.0]) != 1, "Python was not disturbed"
from tests.sameness.digests import all_digests, all_checksums
print(json.dumps([all_digests(), all_checksums()]))
"""


@pytest.mark.slow
def test_the_digests_are_the_stored_ones():
    assert all_digests() == STORED


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("cc"), reason="needs Linux and a C compiler")
def test_they_are_the_same_under_another_maths_library_and_on_the_plainest_processor(tmp_path, cache):
    library = tmp_path / "disturb.so"
    subprocess.run(
        ["cc", "-shared", "-fPIC", "-fno-builtin", "-o", library, FOLDER / "disturb.c"], check=True
    )
    # A cache of its own, so that all that it loads was compiled under the disturbed library too.
    disturbance = hashlib.sha256((FOLDER / "disturb.c").read_bytes() + SITECUSTOMIZE.encode()).hexdigest()
    own_cache = cache.mkdir(f"disturbed-{disturbance[:16]}")
    switches = {"LD_PRELOAD": str(library), "NUMBA_CPU_NAME": "generic", "XDG_CACHE_HOME": str(own_cache)}
    (tmp_path / "sitecustomize.py").write_text(SITECUSTOMIZE)
    switches["PYTHONPATH"] = str(tmp_path)
    printed = subprocess.check_output([sys.executable, "-c", DISTURBED], env=os.environ | switches)
    assert json.loads(printed) == [STORED, all_checksums()]
