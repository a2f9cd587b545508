"""The café's patrons as plain data, with a folder for each: what it says, and how it looks."""
