"""The tactics that a style can list. Each overrides the hooks of `Tactic` that concern it."""
