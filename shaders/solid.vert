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
flat out vec4 finish;  // roughness, metal, glow and pattern

void main() {
    local = in_position;
    place = (model * vec4(in_position, 1.0)).xyz;
    mat3 axes = mat3(model);  // they may be stretched unequally, but stay square to each other
    normal = axes * (in_normal / vec3(dot(axes[0], axes[0]), dot(axes[1], axes[1]), dot(axes[2], axes[2])));
    colour = in_colour;
    finish = in_finish;
    gl_Position = clip = camera * projector * vec4(place, 1.0);
}
