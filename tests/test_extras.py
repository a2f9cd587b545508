"""Optional libraries, with a stand-in for run.py."""

import pytest

from shufflepuck.extras import Extra, MissingExtraError

INSTALLS = "import pathlib, sys; pathlib.Path(sys.argv[0]).with_name(f'{sys.argv[2]}_library.py').touch()"


@pytest.fixture
def launcher(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("SHUFFLEPUCK_LAUNCHER", str(tmp_path / "launcher.py"))
    return tmp_path / "launcher.py"


def test_a_missing_library_is_installed_once(launcher):
    launcher.write_text(INSTALLS)
    first, second = Extra("spare", "spare_library"), Extra("spare", "spare_library")
    assert not first.is_installed
    first.require()
    second.require()
    assert first.is_installed and second.installer is None


def test_an_installation_that_fails_is_explained_and_can_be_tried_again(launcher):
    launcher.write_text("raise SystemExit(1)")
    extra = Extra("spare", "spare_library")
    with pytest.raises(MissingExtraError, match="spare_library, which could not be installed"):
        extra.require()
    launcher.write_text(INSTALLS)
    extra.require()
    assert extra.is_installed


def test_with_no_launcher_nothing_is_installed_and_the_mend_is_named(monkeypatch):
    monkeypatch.delenv("SHUFFLEPUCK_LAUNCHER", raising=False)
    with pytest.raises(MissingExtraError, match=r"pip install '.\[spare\]'"):
        Extra("spare", "json", "spare_library").require()
