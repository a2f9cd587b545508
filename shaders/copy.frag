// A picture, as it is.
uniform sampler2D source;
in vec2 uv;
out vec4 result;

void main() { result = texture(source, uv); }
