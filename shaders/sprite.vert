uniform mat4 camera;
in vec3 in_position;
in vec2 in_offset;
in vec4 in_colour;
in vec2 in_edges;

out vec2 offset;
out vec4 colour;
out vec4 clip;
flat out vec2 edges;

void main() {
    offset = in_offset;
    colour = in_colour;
    edges = in_edges;
    gl_Position = clip = camera * vec4(in_position, 1.0);
}
