"""The shapes of a table, and where on it a puck and a paddle can go. Nothing here reads a file."""
