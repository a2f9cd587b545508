// Covers one piece of the table, and its reach around it, in the map of distances.
#include "quad.glsl"
uniform vec2 field_half_size;
uniform float reach;
in vec2 in_centre;
in vec2 in_half_size;
in float in_angle;
in float in_corner_radius;
in float in_channel;

out vec2 local;  // from the piece's centre, along its own axes
flat out vec2 half_size;
flat out float corner_radius;
flat out int channel;

void main() {
    local = (corner() * 2.0 - 1.0) * (in_half_size + reach);
    half_size = in_half_size;
    corner_radius = in_corner_radius;
    channel = int(in_channel);

    mat2 rotation = mat2(cos(in_angle), sin(in_angle), -sin(in_angle), cos(in_angle));
    gl_Position = vec4((in_centre + rotation * local) / field_half_size, 0.0, 1.0);
}
