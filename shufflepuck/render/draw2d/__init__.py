"""2D drawing: the canvas of panels and text over the scene, and the diagrams and charts made with Pillow."""
