"""Gymnasium and PettingZoo environments. Only the names in `__all__` are public.

All three are thin wrappers of `episodes.py`, whose compiled half is `kernel.py`.
"""

try:
    import gymnasium

    from shufflepuck.envs.parallel import parallel_env
except ModuleNotFoundError as error:
    if error.name not in ("gymnasium", "pettingzoo"):
        raise
    raise ModuleNotFoundError(
        f"shufflepuck.envs needs {error.name}, which comes with the extra 'learn'. "
        "In the project's folder, run: pip install '.[learn]'",
        name=error.name,
    ) from None

from shufflepuck.envs.policy_bot import PolicyBot

__all__ = ["PolicyBot", "parallel_env"]

gymnasium.register(
    "ShufflePuck-v0",
    entry_point="shufflepuck.envs.single:SingleEnv",
    vector_entry_point="shufflepuck.envs.vector:VectorEnv",
)
