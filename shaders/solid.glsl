in vec3 place;
in vec3 local;
in vec3 normal;
in vec4 clip;
flat in vec3 colour;
flat in vec4 finish;

vec2 screen_place() { return clip.xy / clip.w * 0.5 + 0.5; }
