"""The compiled loops. They have a folder of their own, so that editing a tactic compiles nothing."""
