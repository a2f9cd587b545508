"""Videos of replays, with sound. Only `encoding` imports the extra `video`."""
