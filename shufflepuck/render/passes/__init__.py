"""The render passes, with all that they keep on the GPU for one size, camera and quality."""
