"""The package's optional libraries, which are installed on first use if run.py started the program."""

import importlib
import importlib.util
import os
import subprocess
import sys

_LAUNCHER = "SHUFFLEPUCK_LAUNCHER"  # run.py puts its own path in this variable


class MissingExtraError(ImportError):
    """Its message says how to get the libraries."""


class Extra:
    def __init__(self, name: str, *libraries: str) -> None:
        """`name` is the extra's in pyproject.toml, and the `libraries` are named as they are imported."""
        self._name = name
        self._libraries = libraries
        self.installer: subprocess.Popen[bytes] | None = None  # the latest

    @property
    def is_installed(self) -> bool:
        importlib.invalidate_caches()
        return not self.is_installing and all(map(importlib.util.find_spec, self._libraries))

    @property
    def is_installing(self) -> bool:
        return self.installer is not None and self.installer.poll() is None

    @property
    def can_install(self) -> bool:
        """Only run.py installs anything, and only into the environment that it made."""
        return _LAUNCHER in os.environ and not self.is_installing

    def why_missing(self) -> str | None:
        """Why the libraries cannot be imported just now, and the mend."""
        if self.is_installed:
            return None
        needs = f"This needs {' and '.join(self._libraries)}"
        if self.is_installing:
            return f"{needs}, which are being installed. That takes a moment, once."
        if self.installer:
            return f"{needs}, which could not be installed. Check the network and the disk."
        if self.can_install:
            return f"{needs}, which can be installed now."
        return f"{needs}, from the extra `{self._name}`. In a checkout, run: pip install '.[{self._name}]'"

    def install(self) -> None:
        """Returns at once."""
        self.installer = subprocess.Popen([sys.executable, os.environ[_LAUNCHER], "--install", self._name])

    def require(self) -> None:
        """Call before importing the libraries. It waits while any that are missing are installed."""
        if not self.is_installed and self.can_install:
            self.install()
        if self.installer:
            self.installer.wait()
        if reason := self.why_missing():
            raise MissingExtraError(reason)


FIT = Extra("fit", "scipy", "matplotlib")
ONLINE = Extra("online", "iroh", "zeroconf")
PLOT = Extra("plot", "matplotlib")
VIDEO = Extra("video", "av", "cv2")
