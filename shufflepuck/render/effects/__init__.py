"""What a match throws off: sparks, glass, ripples, the trail and the shake. None of it touches the game."""
