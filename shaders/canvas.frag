// A panel, a line of text or a picture. canvas.vert explains the inputs.
#include "common.glsl"
uniform sampler2D source;
in vec2 local;
in vec2 uv;
in vec4 within;
flat in vec2 half_size;
flat in vec4 colour;
flat in float radius;
flat in float stroke;
flat in int fill;
out vec4 result;

void main() {
    float edge = box_distance(local, half_size, radius);
    float cover = clamp(0.5 - edge, 0.0, 1.0);
    if (stroke > 0.0) cover *= clamp(0.5 + edge + stroke, 0.0, 1.0);
    if (any(lessThan(within, vec4(0.0)))) cover = 0.0;

    vec4 texel = texture(source, uv);
    if (fill == TEXT) texel = texel.rrrr;
    if (fill == FLAT) texel = vec4(1.0);
    result = vec4(colour.rgb, 1.0) * colour.a * cover * texel;
}
