"""From a scene to pixels, with all that is kept on the GPU for one size, camera and quality."""
