#!/usr/bin/env python3
"""Set ShufflePuck up in a local environment, and run it.

python3 run.py             opens the game
python3 run.py ARGUMENTS   passes them to `shufflepuck`
python3 run.py test        runs the tests; further arguments go to pytest
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
SYSTEM_PACKAGES = ["libgl1", "libegl1", "libgl1-mesa-dri", "xvfb", "xdotool"]


def main(arguments: "list[str]") -> int:
    if sys.hexversion < 0x030B0000:
        sys.exit(f"ShufflePuck needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    if arguments[:1] != ["test"]:
        return subprocess.call([install("."), "-m", "shufflepuck", *arguments])
    provide_graphics()
    return subprocess.call([install(".[test]"), "-m", "pytest", "-n", "2", *arguments[1:]], cwd=ROOT)


def environment() -> Path:
    if os.access(ROOT, os.W_OK):
        return ROOT / ".venv"
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return cache / "shufflepuck" / f"venv-{hashlib.sha256(bytes(ROOT)).hexdigest()[:12]}"


def install(requirement: str) -> str:
    """Return the environment's Python. Nothing is installed again until pyproject.toml changes."""
    folder = environment()
    python = str(folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = folder / "installed.txt"
    if os.path.exists(python) and stamp.exists() and stamp.read_text().startswith(f"{digest} {requirement}"):
        return python
    say(f"Setting up in {folder}. This takes a minute, once.")
    if subprocess.call([sys.executable, "-m", "venv", str(folder)], stdout=sys.stderr):
        sys.exit(f"Could not make {folder}. On Debian or Ubuntu, run: sudo apt-get install python3-venv")
    if subprocess.call(
        [python, "-m", "pip", "install", "-q", "-e", requirement], cwd=ROOT, stdout=sys.stderr
    ):
        sys.exit("Could not install the libraries; pip's message is above. Check the network, and try again.")
    stamp.write_text(f"{digest} {requirement}")
    return python


def provide_graphics() -> None:
    """Install what the graphics tests need if we may, and otherwise say how."""
    if not shutil.which("apt-get"):
        if not (shutil.which("Xvfb") and shutil.which("xdotool")):
            say("The window tests are skipped: install Xvfb, xdotool and Mesa to run them.")
        return
    missing = [package for package in SYSTEM_PACKAGES if not is_installed(package)]
    commands = [["apt-get", "update", "-qq"], ["apt-get", "install", "-y", "-qq", *missing]]
    if missing and os.geteuid() == 0:
        say(f"Installing {' '.join(missing)} for the graphics tests.")
        for command in commands:
            subprocess.call(
                command, env={**os.environ, "DEBIAN_FRONTEND": "noninteractive"}, stdout=subprocess.DEVNULL
            )
    elif missing:
        say(f"Some graphics tests are skipped. To run them: sudo apt-get install {' '.join(missing)}")


def is_installed(package: str) -> bool:
    query = subprocess.run(["dpkg-query", "-W", "-f=${Status}", package], capture_output=True, text=True)
    return "ok installed" in query.stdout


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
