// What solid.vert gives a fragment shader.
in vec3 place;  // in the scene
in vec3 normal;
in vec4 clip;
flat in vec3 colour;
flat in vec4 finish;

float finish_roughness() { return finish.x; }
float finish_metal() { return finish.y; }
float finish_glow() { return finish.z; }
int finish_pattern() { return int(finish.w); }

// From 0 to 1 each way.
vec2 screen_place() { return clip.xy / clip.w * 0.5 + 0.5; }
