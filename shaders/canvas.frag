#include "common.glsl"
uniform sampler2D source;
in vec2 local;
in vec2 uv;
flat in vec2 half_size;
flat in vec4 colour;
flat in vec3 style;
out vec4 result;

void main() {
    float edge = box(local, half_size, style.x);
    float cover = clamp(0.5 - edge, 0.0, 1.0) * (style.y > 0.0 ? clamp(0.5 + edge + style.y, 0.0, 1.0) : 1.0);
    vec4 texel = texture(source, uv);
    result = vec4(colour.rgb, 1.0) * colour.a * cover * (style.z == 0.0 ? vec4(1.0) : style.z == 1.0 ? texel.rrrr : texel);
}
