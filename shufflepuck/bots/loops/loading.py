"""Loading all the compiled code that a match against an opponent needs."""

from shufflepuck.bots.kernel.rollout import sampler
from shufflepuck.match.rulebook import rulebook


def load_kernels() -> None:
    """Call before play, or the first thought ever on a machine would wait for the compiler."""
    rulebook()
    sampler()
