import io

import pytest

from shufflepuck.physics import compiler


class Terminal(io.StringIO):
    def isatty(self):
        return True


def doubled(number):
    return 2 * number


@pytest.mark.parametrize("stream", [Terminal, io.StringIO])
def test_a_wait_for_the_compiler_is_explained_once_and_only_on_a_terminal(stream, tmp_path, monkeypatch):
    monkeypatch.setattr(compiler, "_cache_folder", lambda packages: tmp_path)
    said = []
    for _ in ("compiled", "cached"):
        compiler._explain_the_wait.cache_clear()
        monkeypatch.setattr("sys.stderr", errors := stream())
        assert compiler.Compiler("physics").entry_point(doubled, 0)(21) == 42
        said.append(errors.getvalue().count("Compiling the physics"))
    assert said == [1 if stream is Terminal else 0, 0]


def test_it_compiles_with_nowhere_to_keep_a_cache(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "file")
    assert compiler.Compiler("physics").entry_point(doubled, 0)(21) == 42
    assert [path.name for path in tmp_path.iterdir()] == ["file"]
