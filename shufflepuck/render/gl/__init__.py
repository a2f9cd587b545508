"""The OpenGL plumbing: objects, meshes, layers and sprites."""
