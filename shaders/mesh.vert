// Places a mesh in the scene, and the scene on the screen. mesh.glsl explains the outputs.
#include "transform.glsl"

out vec3 place;
out vec3 normal;
out vec4 clip;
flat out vec3 colour;
flat out vec4 mesh_material;

void main() {
    Vertex vertex = placed();
    place = vertex.place;
    normal = vertex.normal;
    colour = in_colour;
    mesh_material = in_material;
    clip = camera * projector * vec4(place, 1.0);
    gl_Position = clip;
}
