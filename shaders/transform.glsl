// Where a vertex of a mesh is in the scene.
uniform mat4 model;
uniform mat4 camera;
uniform mat4 projector;  // identity, or a mirror in the surface, or a flattening onto it

in vec3 in_position;
in vec3 in_normal;
in vec3 in_colour;
in vec4 in_material;

struct Vertex {
    vec3 place;
    vec3 normal;
};

#if BOWS
uniform float sag;  // a mesh that runs from z = 0 to 1 bows out this far along x

// Each slice is carried along a parabola, and turned to stay square to it.
Vertex bowed(float span) {
    float along = in_position.z;
    vec2 heading = normalize(vec2(4.0 * sag * (1.0 - 2.0 * along), span));
    float middle = 4.0 * sag * along * (1.0 - along);
    vec3 place = vec3(middle + in_position.x * heading.y, in_position.y, along - in_position.x * heading.x / span);
    return Vertex(place, vec3(in_normal.x * heading.y, in_normal.y, (in_normal.z - in_normal.x * heading.x * span)));
}
#endif

Vertex placed() {
    // The axes may be stretched unequally, but they stay square to each other, so no inverse is needed.
    mat3 axes = mat3(model);
    vec3 squared_stretch = vec3(dot(axes[0], axes[0]), dot(axes[1], axes[1]), dot(axes[2], axes[2]));
#if BOWS
    Vertex own = bowed(sqrt(squared_stretch.z / squared_stretch.x));
#else
    Vertex own = Vertex(in_position, in_normal);
#endif
    return Vertex((model * vec4(own.place, 1.0)).xyz, axes * (own.normal / squared_stretch));
}
