"""Whether a table is fair: the same shots are played from each end, with no paddles, and compared."""

from shufflepuck.balance.measuring import Balance, End, Fate, measure
from shufflepuck.balance.wording import Verdict, verdict

__all__ = ["Balance", "End", "Fate", "Verdict", "measure", "verdict"]
