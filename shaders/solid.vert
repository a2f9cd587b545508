// Places a mesh in the scene, and the scene on the screen. solid.glsl explains the outputs.
uniform mat4 model;
uniform mat4 camera;
uniform mat4 projector;  // identity, or a mirror in the surface, or a flattening onto it

in vec3 in_position;
in vec3 in_normal;
in vec3 in_colour;
in vec4 in_finish;

out vec3 place;
out vec3 local;
out vec3 normal;
out vec4 clip;
flat out vec3 colour;
flat out vec4 finish;

void main() {
    local = in_position;
    place = (model * vec4(in_position, 1.0)).xyz;

    // The axes may be stretched unequally, but they stay square to each other, so no inverse is needed.
    mat3 axes = mat3(model);
    vec3 squared_stretch = vec3(dot(axes[0], axes[0]), dot(axes[1], axes[1]), dot(axes[2], axes[2]));
    normal = axes * (in_normal / squared_stretch);

    colour = in_colour;
    finish = in_finish;
    clip = camera * projector * vec4(place, 1.0);
    gl_Position = clip;
}
