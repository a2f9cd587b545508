// A small picture, laid on a larger one. If it is OUTLINED, a light line and then a dark one run round its shapes.
// One of the two stands out from any colour of surface. With no outline, it may have a clear peephole.
uniform sampler2D source;
uniform vec2 origin;      // of the source, as a share of the target
uniform vec2 zoom;        // the target's size over the source's
uniform vec2 line_width;  // of each line, as a share of the target
uniform vec4 peephole;    // its middle, as shares of the target, and then 1 over each of its radii
in vec2 uv;
out vec4 result;

const vec4 LIGHT = vec4(1.0);
const vec4 DARK = vec4(0.0, 0.0, 0.0, 1.0);
const float DARK_REACH = 2.3;  // line widths
const float FIRMNESS = 1.6;    // so that a line that falls between two pixels is still strong in one
const float CLEAR_WITHIN = 0.33;  // of a peephole's area
const int DIRECTIONS = 8;
const float TURN = 6.2831853;

// How much of a shape there is, that many line widths from here.
float nearby(float widths) {
    float most = 0.0;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        float angle = TURN * float(direction) / float(DIRECTIONS);
        vec2 reach = widths * line_width * vec2(cos(angle), sin(angle));
        most = max(most, texture(source, (uv + reach - origin) * zoom).a);
    }
    return min(1.0, FIRMNESS * most);
}

vec4 over(vec4 upper, vec4 lower) { return upper + lower * (1.0 - upper.a); }

void main() {
    result = texture(source, (uv - origin) * zoom);
#if OUTLINED
    result = over(result, over(LIGHT * nearby(1.0), DARK * nearby(DARK_REACH)));
#else
    vec2 offset = (uv - peephole.xy) * peephole.zw;
    result *= clamp((dot(offset, offset) - CLEAR_WITHIN) * (1.0 / (1.0 - CLEAR_WITHIN)), 0.0, 1.0);
#endif
}
