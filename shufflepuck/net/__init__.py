"""Play over a network. Only commands travel: each end guesses the other's, and rolls back if need be."""
