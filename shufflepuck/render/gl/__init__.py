"""The plumbing of 3D drawing, which knows nothing of the game: meshes, cameras and OpenGL objects."""
