// A corner of a sprite. sprite.frag explains the outputs.
uniform mat4 camera;
in vec3 in_position;
in vec2 in_offset;
in vec4 in_colour;
in vec2 in_fade;

out vec2 offset;
out vec4 colour;
out vec4 clip;
flat out vec2 fade;

void main() {
    offset = in_offset;
    colour = in_colour;
    fade = in_fade;
    clip = camera * vec4(in_position, 1.0);
    gl_Position = clip;
}
