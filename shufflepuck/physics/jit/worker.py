"""A worker process. It reads one job after another, and answers each with its result or its error."""

import gc
import importlib
import os
import pickle
import pkgutil
import sys
import traceback

from shufflepuck.physics import compiler
from shufflepuck.physics.jit.parts import READY


def main() -> None:
    print(READY, flush=True)
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    sys.stdout = sys.stderr
    sys.modules["scipy"] = None  # type: ignore[assignment]  # numba would load it, for linear algebra
    gc.disable()  # compiling makes millions of objects, and searching them would take a fifth of its time
    compiler.runs_as_python = True  # an entry point's examples may be made with the help of others
    importlib.import_module("shufflepuck.physics.jit.lowering")  # while it waits for its first job
    while True:
        path, arguments = pickle.load(sys.stdin.buffer)
        answer: tuple[object, str | None]
        try:
            answer = pkgutil.resolve_name(path)(*arguments), None
        except Exception:
            answer = None, traceback.format_exc()
        pickle.dump(answer, answers)
        answers.flush()


if __name__ == "__main__":
    try:
        main()
    except (EOFError, pickle.UnpicklingError, OSError):  # the program has gone
        os._exit(0)
