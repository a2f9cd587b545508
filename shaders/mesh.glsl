// What mesh.vert gives a fragment shader.
in vec3 place;  // in the scene
in vec3 normal;
in vec4 clip;
flat in vec3 colour;
flat in vec4 mesh_material;

float mesh_roughness() { return mesh_material.x; }
float mesh_metal() { return mesh_material.y; }
float mesh_glow() { return mesh_material.z; }
int mesh_pattern() { return int(mesh_material.w); }

// From 0 to 1 each way.
vec2 screen_place() { return clip.xy / clip.w * 0.5 + 0.5; }
