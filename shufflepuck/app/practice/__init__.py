"""The lesson and the drills: what is asked of the player, and how it is judged. They need no window."""
