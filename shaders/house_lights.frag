// The finished scenery, under other house lights. The table keeps its own.
#include "common.glsl"
uniform sampler2D scenery;  // of the target's own size
uniform mat4 to_table;      // from the picture to the plane of the rails' tops
uniform vec3 table_top;     // its half width and half length, and the radius of its corners
uniform vec3 ray_source;   // as shares of the picture, and then the picture's width over its height
uniform vec4 before;       // the colour of the rays, and the level of the usual lamps
uniform vec4 after;
uniform vec2 edge;  // between the two, as shares of the way from the picture's middle to its side
in vec2 uv;
out vec4 result;

const float RIM = 0.03;                 // m past the table's top, over which the room's light comes in
const vec2 SHINING = vec2(0.55, 0.95);  // what is this bright gives its own light, as the neon does
const float HAZE = 0.12;                // light that the air itself gives back
const float REFLECTED = 1.5;
const float BETWEEN_RAYS = 0.4;

// 16 rays. To double an angle four times costs far less than a call of atan and cos.
float rays() {
    float cosine = normalize((uv - ray_source.xy) * vec2(ray_source.z, 1.0) + 1e-6).x;
    for (int doubling = 0; doubling < 4; doubling++) cosine = 2.0 * cosine * cosine - 1.0;
    return mix(BETWEEN_RAYS, 1.0, smoothstep(-0.15, 0.15, cosine));
}

void main() {
    vec4 seen = texelFetch(scenery, ivec2(gl_FragCoord.xy), 0);
    vec4 place = to_table * vec4(uv * 2.0 - 1.0, 0.0, 1.0);
    float in_room = clamp(box_distance(place.xy / abs(place.w), table_top.xy, table_top.z) / RIM, 0.0, 1.0);
    if (place.w < 0.0) in_room = 1.0;  // above the horizon

    vec4 lighting = mix(after, before, smoothstep(edge.x, edge.y, abs(2.0 * uv.x - 1.0)));
    float brightness = max(seen.r, max(seen.g, seen.b));
    vec3 lit = seen.rgb * lighting.a + lighting.rgb * rays() * (HAZE + REFLECTED * brightness * (1.0 - brightness));
    float share = in_room * (1.0 - smoothstep(SHINING.x, SHINING.y, brightness));
    result = vec4(mix(seen.rgb, lit, share), seen.a);
}
