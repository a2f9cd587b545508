// Covers one shape of the table, and the margin around it, in the map of distances.
uniform vec2 field_size;
uniform float margin;
in vec4 in_box;      // centre and half size
in vec3 in_details;  // angle, corner radius and channel

out vec2 local;
flat out vec4 shape;

void main() {
    local = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * (in_box.zw + margin);
    shape = vec4(in_box.zw, in_details.yz);
    vec2 turn = vec2(cos(in_details.x), sin(in_details.x));
    gl_Position = vec4((in_box.xy + mat2(turn, -turn.y, turn.x) * local) / field_size, 0.0, 1.0);
}
