"""All drawing. The scene's z axis points up from the playing surface, and matrices take row vectors."""
