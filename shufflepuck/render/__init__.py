"""All drawing.

A `Scene` is what there is to see, and holds no OpenGL objects. A `Renderer` draws it at one size, from one
camera, at one quality. The `Display` keeps both in step with what the screens ask for.

The scene's z axis points up from the playing surface, and matrices take row vectors. Its lengths are in the
room's metres: a table's own lengths are multiplied by `Stage.scale`.
"""
