#version 330 core

// Everything on screen is one instance of this quad; `style.x` says what kind.
uniform vec2 screen;

in vec2 corner;
in vec4 rect;    // x, y, width, height in pixels, from the top left
in vec4 colour;
in vec4 second;  // the colour at the far end of a gradient
in vec4 style;   // kind, and three numbers that depend on it
in vec4 extra;   // two more such numbers; a shear; an angle about the middle

out vec2 local;
flat out vec2 size;
flat out vec4 tint;
flat out vec4 far;
flat out vec4 shape;
flat out vec2 more;

void main() {
    // A slanted edge needs a pixel round it to be smoothed in.
    float margin = extra.z != 0.0 || extra.w != 0.0 ? 1.0 : 0.0;
    local = corner * (rect.zw + 2.0 * margin) - margin;
    size = rect.zw;
    tint = colour;
    far = second;
    shape = style;
    more = extra.xy;
    vec2 p = local - 0.5 * size;
    p.x -= extra.z * p.y;
    p = mat2(cos(extra.w), sin(extra.w), -sin(extra.w), cos(extra.w)) * p;
    gl_Position = vec4((rect.xy + 0.5 * size + p) / screen * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
}
