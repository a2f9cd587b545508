// A tent filter. Run down a chain of halved pictures and up again, it makes a wide, smooth glow.
uniform sampler2D source;
uniform vec2 spread;
uniform float threshold;
uniform float gain;
in vec2 uv;
out vec4 result;

void main() {
    vec4 sum = texture(source, uv + spread) + texture(source, uv - spread)
        + texture(source, uv + spread * vec2(1, -1)) + texture(source, uv - spread * vec2(1, -1));
    sum = (sum + 2.0 * texture(source, uv)) / 6.0;
    float brightest = max(max(sum.r, sum.g), max(sum.b, 1e-4));
    result = vec4(sum.rgb * max(brightest - threshold, 0.0) / brightest, sum.a) * gain;
}
