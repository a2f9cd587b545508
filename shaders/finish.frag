// The still picture's last pass: contact shadows, glow, vignette and tone mapping.
#include "common.glsl"
uniform sampler2D source;
uniform sampler2D glow;
uniform sampler2D occlusion;
uniform vec2 pixel;
in vec2 uv;
out vec4 result;

void main() {
    vec2 centred = uv - vec2(0.5, 0.55);
    float vignette = 1.0 - 0.6 * smoothstep(0.12, 0.55, dot(centred, centred));
    vec3 halo = texture(glow, uv).rgb;
    float open = texture(occlusion, uv).r;
    result = vec4(0.0);
    for (int i = 0; i < 4; i++) {  // each sample is developed alone, so that bright edges stay smooth
        vec4 seen = texture(source, uv + (vec2(i & 1, i >> 1) - 0.5) * 0.5 * pixel);
        float shaded = mix(open, 1.0, clamp(max(seen.a * 8.0, dot(seen.rgb, vec3(0.5))), 0.0, 1.0));
        result += vec4(develop((seen.rgb * shaded + halo) * vignette), seen.a) / 4.0;
    }
    result.rgb += (hash(gl_FragCoord.xy) - 0.5) / 255.0;
}
