// A tent filter. Run down a chain of halved pictures and up again, it makes a wide, smooth glow.
uniform sampler2D source;
uniform vec2 spread;      // from the middle to a corner
uniform float threshold;  // this much brightness is taken off
uniform float gain;
in vec2 uv;
out vec4 result;

const float MIDDLE_WEIGHT = 2.0;  // against 1 for each corner

void main() {
    vec2 flipped = spread * vec2(1, -1);
    vec4 corners = texture(source, uv + spread) + texture(source, uv - spread)
        + texture(source, uv + flipped) + texture(source, uv - flipped);
    vec4 mean = (corners + MIDDLE_WEIGHT * texture(source, uv)) / (4.0 + MIDDLE_WEIGHT);
    float brightest = max(max(mean.r, mean.g), max(mean.b, 1e-4));
    result = vec4(mean.rgb * max(brightest - threshold, 0.0) / brightest, mean.a) * gain;
}
