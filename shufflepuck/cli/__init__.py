"""The command line: arguments in, text out."""

from shufflepuck.cli.main import main

__all__ = ["main"]
