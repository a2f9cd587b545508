uniform vec2 size;
in vec4 in_box;     // left, top, width and height, in pixels
in vec4 in_source;  // the same in the texture, from 0 to 1
in vec4 in_colour;
in vec3 in_style;   // corner radius, outline width, and 0 for plain, 1 for text or 2 for a picture

out vec2 local;
out vec2 uv;
flat out vec2 half_size;
flat out vec4 colour;
flat out vec3 style;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    half_size = in_box.zw / 2.0;
    local = (corner - 0.5) * in_box.zw;
    uv = in_source.xy + corner * in_source.zw;
    colour = in_colour;
    style = in_style;
    gl_Position = vec4(((in_box.xy + corner * in_box.zw) / size * 2.0 - 1.0) * vec2(1, -1), 0.0, 1.0);
}
