"""The parts of the table editor's screen."""
