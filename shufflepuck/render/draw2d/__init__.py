"""2D drawing: the canvas of panels and text over the scene, and the plan of a table for the menus."""
