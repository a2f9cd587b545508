// One rectangle of the canvas. Lengths are in pixels.
#include "quad.glsl"
uniform vec2 window_size;
in vec4 in_box;     // left, top, width and height
in vec4 in_source;  // the same in the texture, from 0 to 1
in vec4 in_colour;
in float in_radius;  // of its corners
in float in_stroke;  // the width of a line round its edge, or 0 to fill it all
in float in_fill;    // FLAT, TEXT or PICTURE
in float in_angle;   // by which it is turned about its middle, counter-clockwise
in vec4 in_clip;     // a box outside which nothing is drawn

out vec2 local;  // from its middle
out vec2 uv;
out vec4 within;  // how far inside each side of the clip
flat out vec2 half_size;
flat out vec4 colour;
flat out float radius;
flat out float stroke;
flat out int fill;

void main() {
    vec2 size = in_box.zw;
    half_size = size / 2.0;
    float margin = int(in_fill) == FLAT ? 1.0 : 0.0;  // for a soft edge that lies between pixels
    local = (corner() - 0.5) * (size + 2.0 * margin);
    uv = in_source.xy + corner() * in_source.zw;
    colour = in_colour;
    radius = in_radius;
    stroke = in_stroke;
    fill = int(in_fill);

    float c = cos(in_angle), s = sin(in_angle);
    vec2 pixel = in_box.xy + half_size + mat2(c, -s, s, c) * local;
    within = vec4(pixel - in_clip.xy, in_clip.xy + in_clip.zw - pixel);
    vec2 from_top_left = pixel / window_size;
    gl_Position = vec4((from_top_left * 2.0 - 1.0) * vec2(1, -1), 0.0, 1.0);
}
