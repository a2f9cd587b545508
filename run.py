#!/usr/bin/env python3
"""Set ShufflePuck up in a local environment, and run it.

python3 run.py             opens the game
python3 run.py ARGUMENTS   passes them to `shufflepuck`; a command installs what it needs on first use
python3 run.py test        runs the tests; --quick leaves out the slow ones, and the rest goes to pytest
"""

import hashlib
import os
import platform
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent
OLDEST_PYTHON = (3, 11)
# The newest Python for which every library has a wheel, by system and processor.
NEWEST_PYTHON = {
    ("Windows", "x86-64"): (3, 15),
    ("Linux", "x86-64"): (3, 15),
    ("macOS", "ARM"): (3, 15),
    ("macOS", "x86-64"): (3, 13),
}
# What the tests of the window, the shaders, the sound and the network need, by Debian's names.
TEST_PACKAGES = [
    "glslang-tools",
    "iproute2",
    "libegl1",
    "libgl1",
    "libgl1-mesa-dri",
    "libwayland-cursor0",
    "libwayland-egl1",
    "nftables",
    "openbox",
    "pulseaudio",
    "pulseaudio-utils",
    "weston",
    "xdotool",
    "xvfb",
]
TEST_PROGRAMS = ["glslangValidator", "ip", "nft", "openbox", "pulseaudio", "weston", "xdotool", "Xvfb"]


class Python(NamedTuple):
    """All that decides which wheels a Python can install."""

    system: str
    processor: str  # the one that it was built for, which the machine may be emulating
    version: "tuple[int, int]"
    is_standard: bool = True  # CPython, and not its free-threaded build


def main(arguments: "list[str]") -> int:
    python = this_python()
    if python.version < OLDEST_PYTHON:
        sys.exit(f"ShufflePuck cannot run on Python {dotted(python.version)}. {which_python(python)}")
    if len(arguments) == 2 and arguments[0] == "--install":  # asked for by shufflepuck/extras.py
        install(arguments[1])
        return 0
    if arguments[:1] != ["test"]:
        os.environ["SHUFFLEPUCK_LAUNCHER"] = str(ROOT / "run.py")
        return hand_over([install(), "-m", "shufflepuck", *arguments])
    provide_test_tools(python.system)
    options = ["-mnot slow" if option == "--quick" else option for option in arguments[1:]]
    command = [install("test"), "-m", "pytest", "-n", "2", "--dist", "worksteal", *options]
    os.chdir(ROOT)
    return hand_over(command)


def hand_over(command: "list[str]") -> int:
    """Become the command where the system can, so that whatever stops this process stops the game."""
    if os.name == "posix":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # the game hears Ctrl-C too, and `call` would kill it
    return subprocess.call(command)


def this_python() -> Python:
    system = platform.system().replace("Darwin", "macOS")
    # On Windows, `machine` names the hardware, whatever this Python was built for.
    build = sysconfig.get_platform() if system == "Windows" else platform.machine()
    if sys.maxsize < 2**32:
        processor = "32-bit"
    elif build.endswith(("x86_64", "amd64")):
        processor = "x86-64"
    elif build.endswith(("arm64", "aarch64")):
        processor = "ARM"
    else:
        processor = build
    is_free_threaded = bool(sysconfig.get_config_var("Py_GIL_DISABLED"))
    is_standard = platform.python_implementation() == "CPython" and not is_free_threaded
    return Python(system, processor, (sys.version_info.major, sys.version_info.minor), is_standard)


def has_wheels(python: Python) -> bool:
    newest = NEWEST_PYTHON.get((python.system, python.processor))
    return newest is not None and python.is_standard and OLDEST_PYTHON <= python.version <= newest


def which_python(python: Python) -> str:
    """What to run this file with, for somebody whose Python has no wheels."""
    oldest = dotted(OLDEST_PYTHON)
    if python.system == "Windows":  # which runs an x86-64 Python on ARM too
        newest = dotted(NEWEST_PYTHON["Windows", "x86-64"])
        return f"Use the standard 64-bit x86 Python, {oldest} to {newest}, as in: py -{newest} run.py"
    if (python.system, python.processor) in NEWEST_PYTHON:
        newest = dotted(NEWEST_PYTHON[python.system, python.processor])
        return f"Use the standard Python, {oldest} to {newest}, as in: python{newest} run.py"
    return (
        f"On this kind of machine, use Python {oldest} or newer, and install a C++ compiler "
        "and the headers of Python, X11 and OpenGL."
    )


def explain_failed_install(python: Python) -> str:
    if has_wheels(python):
        return "Could not install the libraries; pip's message is above. Check the network and the disk."
    build = "" if python.is_standard else "this build of "
    return (
        f"Some libraries do not come ready-made for {build}Python {dotted(python.version)} on "
        f"{python.processor} {python.system}, and could not be compiled. {which_python(python)}"
    )


def explain_failed_environment(folder: Path, system: str) -> str:
    if system == "Linux" and shutil.which("apt-get"):
        package = f"python{dotted(this_python().version)}-venv"
        return f"Could not make {folder}. If Python's venv is missing, run: sudo apt-get install {package}"
    return f"Could not make {folder}; the cause is above. Check that its disk has room, or reinstall Python."


def environment() -> Path:
    if os.access(ROOT, os.W_OK):
        return ROOT / ".venv"
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    checkout = hashlib.sha256(bytes(ROOT)).hexdigest()[:12]
    return cache / "shufflepuck" / f"venv-{checkout}"


def install(*extras: str) -> str:
    """Return the environment's Python. Nothing is installed again until that or pyproject.toml changes."""
    folder = environment()
    python = str(folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
    stamp = folder / "installed.txt"  # holds the digest, and then the requirement that was installed
    stamped = stamp.read_text() if stamp.exists() else ""
    old_digest, _, old_requirement = stamped.partition(" ")
    old_extras = set(re.findall(r"\w+", old_requirement))
    is_up_to_date = os.path.exists(python) and old_digest == digest_of(python)
    if is_up_to_date and old_extras.issuperset(extras):
        return python

    # Those that were there are named again, so that they follow any change to their bounds.
    wanted = sorted(old_extras.union(extras))
    requirement = f".[{','.join(wanted)}]" if wanted else "."
    if is_up_to_date:
        say(f"Adding more libraries to {folder}. This takes a moment, once.")
    else:
        say(f"Setting up in {folder}. This takes a minute, once.")
    # An environment is tied to the Python that made it. So one that never worked is made afresh,
    # or the advice to try another Python would be of no use.
    unfinished = folder / "unfinished.txt"
    is_in_use = Path(sys.prefix) == folder
    if not folder.exists() or (unfinished.exists() and not is_in_use):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True, exist_ok=True)
        unfinished.touch()
    for link in folder.glob("bin/python*"):
        if not link.exists():  # its Python has been uninstalled, and venv replaces no link
            link.unlink()
    maker = python if os.path.exists(python) else sys.executable
    has_pip = maker == python and succeeds([python, "-c", "import pip"])
    if not has_pip and not succeeds([maker, "-m", "venv", str(folder)]):
        sys.exit(explain_failed_environment(folder, this_python().system))
    if not succeeds([python, "-m", "pip", "install", "-q", "--prefer-binary", "-e", requirement]):
        sys.exit(explain_failed_install(this_python()))
    stamp.write_text(f"{digest_of(python)} {requirement}")
    unfinished.unlink(missing_ok=True)
    return python


def digest_of(python: str) -> str:
    """Of all that an installation depends on. An upgrade of the system links `python` to another release."""
    places = bytes(ROOT) + os.fsencode(os.path.realpath(python))
    return hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + places).hexdigest()


def succeeds(command: "list[str]") -> bool:
    """Run a step of the set-up. Standard output is kept clear for the game's own."""
    return subprocess.call(command, cwd=ROOT, stdout=sys.stderr) == 0


def provide_test_tools(system: str) -> None:
    """Install what the tests need if we may, and otherwise say how."""
    if system != "Linux":
        say("The tests that open a window are skipped: they run only on Linux.")
    elif shutil.which("apt-get"):
        provide_debian_packages()
    elif not all(shutil.which(program) for program in TEST_PROGRAMS):
        say(f"Some tests are skipped. To run them, install Mesa, {', '.join(TEST_PROGRAMS)}.")


def provide_debian_packages() -> None:
    missing = [package for package in TEST_PACKAGES if not is_installed(package)]
    if not missing:
        return
    if os.geteuid() != 0:
        say(f"Some tests are skipped. To run them: sudo apt-get install {' '.join(missing)}")
        return
    say(f"Installing {' '.join(missing)} for the tests.")
    unattended = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    for step in (["update"], ["install", "-y", "--no-install-recommends", *missing]):
        subprocess.call(["apt-get", "-qq", *step], env=unattended, stdout=subprocess.DEVNULL)


def is_installed(package: str) -> bool:
    query = subprocess.run(["dpkg-query", "-W", "-f=${Status}", package], capture_output=True, text=True)
    return "ok installed" in query.stdout


def dotted(version: "tuple[int, int]") -> str:
    major, minor = version
    return f"{major}.{minor}"


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
