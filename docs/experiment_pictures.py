"""Remake the experiments' pictures with the page's own code: `python docs/experiment_pictures.py`."""

import contextlib
import re
from pathlib import Path
from typing import Any

DOCS = Path(__file__).resolve().parent


def experiments() -> None:
    page = (DOCS / "experiments.md").read_text(encoding="utf-8")
    with contextlib.chdir(DOCS / "pictures"):
        for code in re.findall(r"^```python\n(.*?)^```", page, re.S | re.M):
            names: dict[str, Any] = {}
            exec(code, names)
            for name, test in names.items():
                if name.startswith("test_"):
                    test()


if __name__ == "__main__":
    experiments()
