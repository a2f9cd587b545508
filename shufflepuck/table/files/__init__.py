"""Finding, reading, checking and writing table files."""
