"""What the game keeps between runs: the settings, the progress and the replays."""
