"""The class of every command. Before the work starts, it checks that no option or file would be lost."""

import contextlib
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import click

from shufflepuck.cli import options
from shufflepuck.cli.console import BadInput
from shufflepuck.cli.output_files import Output, OutputFile, check_outputs, is_same_file
from shufflepuck.files import STDOUT, standard_stream_at
from shufflepuck.table.files.library import find_table
from shufflepuck.table.files.load import Loader


class IneffectiveOption(NamedTuple):
    """An option that would have no effect, given the values of the command's others."""

    applies: Callable[[dict[str, Any]], bool]
    message: str


class CheckedCommand(click.Command):
    def __init__(
        self, *arguments: Any, ineffective: Sequence[IneffectiveOption] = (), **settings: Any
    ) -> None:
        super().__init__(*arguments, **settings)
        self._ineffective = ineffective

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """click would keep only the last value of an option that is given twice."""
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        for option, count in Counter(given).items():
            if count > 1 and isinstance(option, click.Option) and not (option.multiple or option.is_flag):
                ctx.fail(f"{option.opts[0]} is given {count} times, but takes one value. Keep one.")
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        options.refuse_repeated_keys([*ctx.params.get("overrides", ()), *ctx.params.get("sweeps", ())])
        for option in self._ineffective:
            if option.applies(ctx.params):
                ctx.fail(option.message)
        outputs = list(self._outputs(ctx.params))
        if outputs:
            check_outputs(outputs, list(self._inputs(ctx.params)))
        with _report_apart_from(outputs, ctx.params.get("as_json", False)):
            return super().invoke(ctx)

    def _given(self, values: dict[str, Any]) -> Iterator[tuple[click.Parameter, Any]]:
        for parameter in self.params:
            value = values[str(parameter.name)]
            for each in value if parameter.nargs == -1 or parameter.multiple else [value]:
                if each is not None:
                    yield parameter, each

    def _outputs(self, values: dict[str, Any]) -> Iterator[Output]:
        for parameter, path in self._given(values):
            if isinstance(parameter.type, OutputFile):
                is_option = isinstance(parameter, click.Option)
                yield Output(parameter.opts[0] if is_option else "FILE", path, parameter.type)

    def _inputs(self, values: dict[str, Any]) -> Iterator[Path]:
        """Every file that the command reads, including the map that a table names."""
        for parameter, value in self._given(values):
            if parameter.type is options.INPUT_FILE:
                yield value
            elif parameter.type is options.BOT and (file := options.bot_file(value)):
                yield file
            elif parameter.type is options.TABLE:
                for swept in options.combinations(values.get("sweeps", {})):
                    loader = Loader(find_table(value), values["overrides"] | swept)
                    loader.load()
                    yield from loader.contents


def _report_apart_from(outputs: Sequence[Output], as_json: bool) -> contextlib.AbstractContextManager[Any]:
    """A file that is sent to standard output gets it to itself, and the report goes to standard error."""
    for option, path, _ in outputs:
        if standard_stream_at(path) == STDOUT and not is_same_file(path, Path(os.devnull)):
            if as_json:
                raise BadInput(f"--json and {option} would both go to standard output. Give {option} a file.")
            return contextlib.redirect_stdout(sys.stderr)
    return contextlib.nullcontext()
