#version 330 core

// Everything on screen is one instance of this quad; `style.x` says what kind.
uniform vec2 screen;
uniform usampler2D cells;
uniform sampler2D palette;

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

// From STREAK on, an instance is one of many parts, which is moved here and then drawn as a plainer kind.
const float PANEL = 0.0, BLOCK = 2.0, GLOW = 5.0;
const float STREAK = 8.0, SHARD = 9.0, FLAKE = 10.0, RUBBLE = 11.0, TESSERACT = 12.0;
const uint EMPTY = 46u;

vec2 middle;
float angle;

vec4 chances(float seed) {
    vec4 p = fract(seed * vec4(0.1031, 0.1030, 0.0973, 0.1099));
    p += dot(p, p.wzxy + 33.33);
    return fract((p.xxyz + p.yzzw) * p.zywx);
}

// It starts anywhere in the rectangle, in either colour. style: kind, seed, age from 0 to 1, size.
// extra, in pixels: how far it is thrown away from the middle, upwards, and any way at all; and how far it falls.
void particle() {
    vec4 a = chances(style.y), b = chances(style.y + 0.5 + 91.0 * a.x);
    float age = min(1.0, style.z / (0.55 + 0.45 * b.x)), left = 1.0 - age;
    vec2 scatter = vec2(cos(6.283 * a.z), sin(6.283 * a.z)) * sqrt(a.w) * extra.z;
    vec2 reach = vec2((2.0 * a.x - 1.0) * extra.x, -extra.y * (0.25 + 0.75 * b.y)) + scatter;
    middle = rect.xy + a.xy * rect.zw + reach * (1.0 - left * left * left) + vec2(0.0, extra.w * age * age);
    float side = style.w * (0.5 + 0.5 * b.z);
    tint = b.w < 0.5 ? colour : second;
    tint.a *= min(1.0, 3.0 * left);
    far = tint;
    angle = 12.0 * (a.w - 0.5) * age;
    shape = vec4(PANEL, 0.0, 0.0, 1.0);
    if (style.x == STREAK) {
        vec2 velocity = 3.0 * reach * left * left + vec2(0.001, 2.0 * extra.w * age);
        size = vec2(side + 0.06 * length(velocity), side);
        angle = atan(velocity.y, velocity.x);
        far.rgb = mix(tint.rgb, vec3(1.0), 0.7 * left);
        tint.a *= 0.3;
        shape.y = 0.5 * side;
    } else if (style.x == SHARD) {
        size = vec2(side * (0.45 + 0.55 * left));
        tint.rgb = mix(tint.rgb, vec3(1.0), pow(left, 6.0));
        shape.x = BLOCK;
    } else {
        size = side * vec2(1.0, 0.12 + 0.5 * abs(cos(16.0 * age + 6.0 * b.y)));
    }
}

// One cell of a board that falls apart, from the top down. style: kind, the cell's index, age from 0 to 1, slot.
// extra: columns, rows.
void rubble() {
    int index = int(style.y), columns = int(extra.x);
    uint kind = texelFetch(cells, ivec2(index, int(style.w)), 0).r;
    vec4 own = texelFetch(palette, ivec2(int(kind & 127u), 0), 0), a = chances(style.y + 3.0);
    vec2 at = (vec2(index % columns, index / columns) + 0.5) / extra.xy;
    float side = rect.z / extra.x;
    float age = max(0.0, style.z - 0.08 - 0.2 * (1.0 - at.y) - 0.08 * a.x) / 0.64;
    vec2 thrown = vec2(rect.z * (0.7 * (at.x - 0.5) + 0.4 * (a.y - 0.5)), -rect.w * (0.15 + 0.5 * a.z) * at.y);
    middle = rect.xy + vec2(at.x, 1.0 - at.y) * rect.zw + thrown * age + vec2(0.0, 1.7 * rect.w * age * age);
    size = vec2(kind == EMPTY || kind > 127u ? 0.0 : side * max(0.0, 1.0 - 0.35 * age));
    angle = 9.0 * (a.w - 0.5) * age;
    float flash = max(0.0, 1.0 - 7.0 * style.z) * second.a;
    tint = vec4(mix(own.rgb, second.rgb, flash), clamp(4.0 * (1.0 - age), 0.0, 1.0) * float(size.x > 0.0));
    shape = vec4(BLOCK, 1.0 - own.a, 0.0, 0.0);
}

vec2 turned(vec2 p, float by) {
    return mat2(cos(by), sin(by), -sin(by), cos(by)) * p;
}

// Where a corner of the tesseract shows, and how strongly. Each bit of its number is one of its coordinates.
vec3 tesseract_corner(int number) {
    vec4 p = 2.0 * vec4((ivec4(number) >> ivec4(3, 2, 1, 0)) & 1) - 1.0;
    p.xw = turned(p.xw, style.z);
    p.xz = turned(p.xz, 0.5 + 0.37 * style.z);
    p.yz = turned(p.yz, 0.42);
    float near = 2.4 / (3.2 - p.w);
    return vec3(rect.xy + 0.5 * rect.zw + p.xy * 1.8 * rect.w * near / (6.0 - p.z * near), 0.13 * near);
}

// One of its 32 edges, or after those one of its corners. style: kind, which, its angle, what a glow hides.
// extra: an edge's thickness, and a corner's blur.
void tesseract() {
    int part = int(style.y);
    if (part >= 32) {
        vec3 star = tesseract_corner(part - 32);
        middle = star.xy;
        size = vec2(2.6 * extra.y);
        tint.a = min(1.0, 6.0 * star.z);
        shape = vec4(GLOW, 0.3 * extra.y, extra.y, style.w);
        return;
    }
    int bit = 1 << (part / 8), others = part % 8, first = (others & (bit - 1)) | ((others & -bit) << 1);
    vec3 from = tesseract_corner(first), to = tesseract_corner(first | bit);
    middle = 0.5 * (from.xy + to.xy);
    size = vec2(distance(from.xy, to.xy), extra.x);
    angle = atan(to.y - from.y, to.x - from.x);
    tint.a = from.z;
    far.a = to.z;
    shape = vec4(PANEL, 0.0, 0.0, 1.0);
}

void main() {
    size = rect.zw;
    middle = rect.xy + 0.5 * size;
    angle = extra.w;
    tint = colour;
    far = second;
    shape = style;
    more = extra.xy;
    float shear = style.x < STREAK ? extra.z : 0.0;
    if (style.x == TESSERACT) {
        tesseract();
    } else if (style.x == RUBBLE) {
        rubble();
    } else if (style.x >= STREAK) {
        particle();
    }
    // A slanted edge needs a pixel round it to be smoothed in.
    float margin = shear != 0.0 || angle != 0.0 ? 1.0 : 0.0;
    local = corner * (size + 2.0 * margin) - margin;
    vec2 p = local - 0.5 * size;
    p.x -= shear * p.y;
    gl_Position = vec4((middle + turned(p, angle)) / screen * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
}
