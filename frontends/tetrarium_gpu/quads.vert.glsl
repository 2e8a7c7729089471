#version 330

// Everything on screen is one instance of this quad; `style.x` says what kind.
uniform vec2 screen;

in vec2 corner;
in vec4 rect;   // x, y, width, height in pixels, from the top left
in vec4 colour;
in vec4 style;  // kind, and three numbers that depend on it
in vec4 extra;

out vec2 local;
flat out vec2 size;
flat out vec4 tint;
flat out vec4 shape;
flat out vec4 more;

void main() {
    local = corner * rect.zw;
    size = rect.zw;
    tint = colour;
    shape = style;
    more = extra;
    gl_Position = vec4((rect.xy + local) / screen * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
}
