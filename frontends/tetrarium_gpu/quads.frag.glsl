#version 330 core

#define ONLY_KIND -1

uniform sampler2D glyphs;
uniform usampler2D cells;   // a row for each board, with a kind for each cell
uniform sampler2D palette;  // a colour for each kind; its alpha is 0 for garbage
uniform sampler2D picture;  // the frame's voxels, each where it is on the screen
uniform vec2 screen;

in vec2 local;
flat in vec2 size;
flat in vec4 tint;
flat in vec4 far;
flat in vec4 shape;
flat in vec2 more;

out vec4 fragment;  // multiplied by its alpha, so that a glow can add light

const uint EMPTY = 46u;
const uint GHOST = 128u;
const float TAU = 6.2831853;

// The distance from the edge of a rounded box round the origin; negative inside.
float box(vec2 p, vec2 half_size, float radius) {
    vec2 q = abs(p) - half_size + radius;
    return length(max(q, 0.0)) + min(max(q.x, q.y), 0.0) - radius;
}

float coverage(float distance) {
    return clamp(0.5 - distance, 0.0, 1.0);
}

vec4 paint(vec3 colour, float alpha) {
    return vec4(colour * alpha, alpha);
}

vec4 over(vec4 top, vec4 under) {
    return top + under * (1.0 - top.a);
}

// A cut gem, lit from the top left. `p` runs from -0.5 to 0.5 across it, and `side` is its size in pixels.
// Garbage is dull, and hatched.
vec4 block(vec2 p, float side, vec3 colour, float gloss) {
    if (side < 9.0) {
        return paint(colour, 1.0);
    }
    float edge = box(p * side, vec2(0.5 * side - 0.5), 0.09 * side);
    float table = box(p * side, vec2(0.36 * side), 0.05 * side);
    float upright = coverage((abs(p.x) - abs(p.y)) * side);
    float light = mix(p.x < 0.0 ? 0.2 : -0.24, p.y < 0.0 ? 0.5 : -0.42, upright) * (0.55 + 0.45 * gloss);
    vec3 facet = light > 0.0 ? mix(colour, vec3(1.0), light) : colour * (1.0 + light);
    float sheen = coverage((p.y + 0.45 * p.x + 0.04) * side) * 0.1 + 0.1 * smoothstep(0.1, 0.7, length(p - vec2(0.3)));
    float hatch = coverage((abs(fract((p.x + p.y) * 2.0) - 0.5) - 0.25) * side / 2.8);
    vec3 face = mix(colour * (0.72 - 0.13 * hatch), mix(colour * (0.93 - 0.16 * p.y), vec3(1.0), sheen * 0.8), gloss);
    return paint(mix(facet, face, coverage(table)), coverage(edge));
}

// shape: kind, slot, columns, rows. more: skyline, and how far the colours have faded.
vec4 board() {
    float side = size.x / shape.z;
    vec2 at = local / side;
    ivec2 cell = ivec2(min(at, shape.zw - 1.0));
    int row = int(shape.w) - 1 - cell.y;
    vec2 p = fract(at) - 0.5;
    uint kind = texelFetch(cells, ivec2(row * int(shape.z) + cell.x, int(shape.y)), 0).r;

    vec2 to_line = (0.5 - abs(p)) * side;
    float line = coverage(min(to_line.x, to_line.y) - 0.2) * (max(to_line.x, to_line.y) < 0.1 * side ? 0.75 : 0.2);
    vec4 ground = paint(tint.rgb, side < 12.0 || float(row) >= more.x ? 0.0 : line);
    if (kind == EMPTY) {
        return ground;
    }
    vec4 own = texelFetch(palette, ivec2(int(kind & ~GHOST), 0), 0);
    vec3 colour = mix(own.rgb, far.rgb, more.y);
    if ((kind & GHOST) != 0u) {
        float edge = box(p * side, vec2(0.5 * side - 1.5), 0.1 * side);
        float outline = side < 12.0 ? 0.0 : coverage(-edge - max(1.0, 0.06 * side));
        return over(paint(mix(colour, vec3(1.0), 0.25), coverage(edge) * (0.17 + 0.6 * outline)), ground);
    }
    return over(block(p, side, colour, own.a), ground);
}

// shape: kind, thickness, the share of the circle that is drawn clockwise from the top, and how many ticks cut it.
vec4 ring() {
    vec2 p = local - 0.5 * size;
    float radius = 0.5 * (size.x - shape.y) - 1.0;
    float turn = fract(atan(p.x, -p.y) / TAU);
    float alpha = coverage(abs(length(p) - radius) - 0.5 * shape.y);
    if (shape.z < 1.0) {
        alpha *= coverage((turn - shape.z) * TAU * radius);
    }
    if (shape.w > 0.0) {
        alpha *= coverage((abs(fract(turn * shape.w) - 0.5) - 0.41) * TAU * radius / shape.w);
    }
    vec4 colour = mix(tint, far, turn / max(shape.z, 0.001));
    return paint(colour.rgb, colour.a * alpha);
}

// shape: kind, corner radius, outline width (0 fills), and 1 if the gradient runs across and not down.
vec4 panel() {
    float edge = box(local - 0.5 * size, 0.5 * size, shape.y);
    float alpha = coverage(edge) * (shape.z > 0.0 ? coverage(-edge - shape.z) : 1.0);
    float along = clamp(shape.w > 0.0 ? local.x / size.x : local.y / size.y, 0.0, 1.0);
    return mix(paint(tint.rgb, tint.a), paint(far.rgb, far.a), along) * alpha;
}

// shape: kind, corner radius, blur, and how much it hides of what is under it.
vec4 glow() {
    float fall = 1.0 - smoothstep(-shape.z, shape.z, box(local - 0.5 * size, 0.5 * size - shape.z, shape.y));
    return paint(tint.rgb, tint.a * fall * fall) * vec4(1.0, 1.0, 1.0, shape.w);
}

// shape: kind, its place in the texture, and its width there. `far` is its colour at the foot.
vec4 glyph() {
    float density = shape.w / size.x;
    vec2 at = shape.yz + clamp(local * density, vec2(0.5), size * density - 0.5);
    float ink = textureLod(glyphs, at / vec2(textureSize(glyphs, 0)), 0.0).r;
    return paint(mix(tint.rgb, far.rgb, local.y / size.y), tint.a * ink);
}

// It points up.
vec4 triangle() {
    vec2 p = vec2(abs(local.x - 0.5 * size.x), local.y);
    float edge = max(dot(p, normalize(vec2(size.y, -0.5 * size.x))), p.y - size.y);
    vec4 colour = mix(tint, far, local.y / size.y);
    return paint(colour.rgb, colour.a * coverage(edge));
}

// shape: kind, corner radius, the width of a line round it, and that line's red. more: its green and blue.
vec4 voxels() {
    float edge = box(local - 0.5 * size, 0.5 * size, shape.y);
    vec4 paper = mix(tint, far, local.y / size.y);
    vec4 line = paint(vec3(shape.w, more) / 255.0, shape.z > 0.0 ? coverage(-edge - shape.z) : 0.0);
    return over(line, over(textureLod(picture, gl_FragCoord.xy / screen, 0.0), paper)) * coverage(edge);
}

void main() {
    int kind = ONLY_KIND < 0 ? int(shape.x) : ONLY_KIND;
    if (kind == 0) {
        fragment = panel();
    } else if (kind == 1) {
        fragment = glyph();
    } else if (kind == 2) {
        fragment = block(local / size - 0.5, size.x, tint.rgb, 1.0 - shape.y) * tint.a;
    } else if (kind == 3) {
        fragment = board() * tint.a;
    } else if (kind == 4) {
        fragment = ring();
    } else if (kind == 5) {
        fragment = glow();
    } else if (kind == 6) {
        fragment = triangle();
    } else {
        fragment = voxels();
    }
}
