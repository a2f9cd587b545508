// A part of a character. Its facets are only a few pixels wide, so it is lit here, once for each vertex.
#include "transform.glsl"
#include "tone_map.glsl"
uniform vec3 eye;
uniform float brightness;  // 1 at the table, and less in the background

out vec4 shown;  // its display colour, and how brightly a face shows there
out vec3 spot;   // the x and z in the mesh, and the z in the scene

const vec3 TO_KEY = vec3(-0.33, -0.68, 0.65);
const vec3 KEY = vec3(0.98, 0.88, 0.76);
const vec3 FROM_ABOVE = vec3(0.2, 0.18, 0.22);
const vec3 FROM_BELOW = vec3(0.13, 0.13, 0.18);
const vec3 SIGN_RIM = vec3(0.75, 0.2, 0.5);  // from the left
const vec3 BAR_RIM = vec3(0.85, 0.48, 0.18);  // from the right
const float WRAP = 0.25;  // light creeps round a soft thing

void main() {
    const float RIM_ON_BLACK = 0.1;  // so that a dark figure still parts from the wall
    const float METAL_MATTE = 0.6;
    const float GLEAM = 0.9;
    const vec2 FACE_LIGHT = vec2(0.8, 0.2);  // in shade, and this much more in the key light

    Vertex vertex = placed();
    vec3 normal = normalize(vertex.normal);
    vec3 view = normalize(eye - vertex.place);
    float smoothness = 1.0 - in_material.x;
    float metal = in_material.y;
    float glow = in_material.z;

    float keyed = max(dot(normal, TO_KEY) + WRAP, 0.0) / (1.0 + WRAP);
    vec3 ambient = mix(FROM_BELOW, FROM_ABOVE, 0.5 + 0.5 * normal.z);
    vec3 light = in_colour * (ambient + KEY * keyed * keyed) * mix(1.0, METAL_MATTE, metal);

    float edge_on = 1.0 - max(dot(normal, view), 0.0);
    vec3 rim = mix(SIGN_RIM, BAR_RIM, smoothstep(-0.3, 0.3, normal.x)) * smoothstep(-0.8, 0.4, normal.z);
    light += (0.6 * in_colour + RIM_ON_BLACK) * rim * edge_on * edge_on * edge_on;

    float aligned = max(dot(normal, normalize(TO_KEY + view)), 0.0);
    float gleam = pow(aligned, mix(4.0, 36.0, smoothness)) * smoothness * smoothness * smoothness;
    light += mix(vec3(GLEAM), 3.0 * in_colour, metal) * gleam;

    float face_light = (FACE_LIGHT.x + FACE_LIGHT.y * keyed) * pow(min(brightness, 1.0), 0.28);
    shown = vec4(tone_map(light * brightness + in_colour * glow), face_light);
    spot = vec3(in_position.xz, vertex.place.z);
    gl_Position = camera * (projector * vec4(vertex.place, 1.0));
}
