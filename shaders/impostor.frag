// A small picture, laid on a larger one.
uniform sampler2D source;
uniform vec2 origin;  // of the source, as a share of the target
uniform vec2 zoom;    // the target's size over the source's
in vec2 uv;
out vec4 result;

void main() { result = texture(source, (uv - origin) * zoom); }
