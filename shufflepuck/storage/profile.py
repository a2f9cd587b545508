"""The player's settings and progress as the game holds them, kept in step with their files."""

from dataclasses import replace
from typing import Any

from shufflepuck.career.progress import Progress
from shufflepuck.storage.saved_file import SavedFile
from shufflepuck.storage.settings import Settings
from shufflepuck.table.files.library import DEFAULT_TABLE, known_tables


class Profile:
    """Read `settings` and `progress` afresh each time: a file may replace either."""

    def __init__(self, notices: list[str], forced: dict[str, Any]) -> None:
        """`forced` holds settings from the command line, which are not saved."""
        self._saved_settings = SavedFile(Settings, notices)
        self._saved_progress = SavedFile(Progress, notices)
        self._forced = forced
        self.settings = replace(self._saved_settings.value, **forced)

    @property
    def progress(self) -> Progress:
        return self._saved_progress.value

    @property
    def last_table(self) -> str:
        """The one that was last chosen, unless its file has gone."""
        return self.settings.table if self.settings.table in known_tables() else DEFAULT_TABLE

    def load_progress(self) -> None:
        """Take up what another running game has won."""
        self._saved_progress.load()

    def save_when_due(self, elapsed: float) -> None:
        """Call once a frame."""
        self._saved_settings.value = self._settings_to_save()
        self._saved_settings.save_when_due(elapsed)
        self._saved_progress.save_when_due(elapsed)
        self.settings = replace(self._saved_settings.value, **self._forced)  # the file may only now be read

    def close(self) -> None:
        self._saved_settings.value = self._settings_to_save()
        self._saved_settings.close()
        self._saved_progress.close()

    def _settings_to_save(self) -> Settings:
        """A setting from the command line is left out, until the player changes it."""
        self._forced = {
            name: value for name, value in self._forced.items() if getattr(self.settings, name) == value
        }
        as_saved = {name: getattr(self._saved_settings.value, name) for name in self._forced}
        return replace(self.settings, **as_saved)
