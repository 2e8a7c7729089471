#version 330

uniform sampler2D glyphs;
uniform usampler2D cells;   // a row for each board, with a kind for each cell
uniform sampler2D palette;  // a colour for each kind

in vec2 local;
flat in vec2 size;
flat in vec4 tint;
flat in vec4 shape;
flat in vec4 more;

out vec4 fragment;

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

vec4 over(vec4 top, vec4 under) {
    float alpha = top.a + under.a * (1.0 - top.a);
    return vec4(mix(under.rgb * under.a, top.rgb, top.a) / max(alpha, 0.0001), alpha);
}

// A block lit from the top left. `p` runs from -0.5 to 0.5 across it, and `side` is its size in pixels.
vec4 block(vec2 p, float side, vec3 colour) {
    if (side < 9.0) {
        return vec4(colour, 1.0);
    }
    float edge = box(p * side, vec2(0.5 * side - 0.6), 0.13 * side);
    float bevel = smoothstep(-0.15 * side, -0.09 * side, edge);
    float facing = clamp(-(p.x * 0.8 + p.y * 1.6) * 2.0, -1.0, 1.0);
    vec3 face = colour * (0.92 - 0.24 * p.y);
    vec3 rim = facing > 0.0 ? mix(colour, vec3(1.0), 0.42 * facing) : colour * (1.0 + 0.42 * facing);
    return vec4(mix(face, rim, bevel), coverage(edge));
}

// shape: kind, slot, columns, rows. more: skyline, and how far the colours have faded.
vec4 board() {
    float side = size.x / shape.z;
    vec2 at = local / side;
    ivec2 cell = ivec2(min(at, shape.zw - 1.0));
    int row = int(shape.w) - 1 - cell.y;
    vec2 p = fract(at) - 0.5;
    uint kind = texelFetch(cells, ivec2(row * int(shape.z) + cell.x, int(shape.y)), 0).r;

    float line = side < 12.0 ? 0.0 : coverage((0.5 - max(abs(p.x), abs(p.y))) * side - 0.3);
    vec4 ground = vec4(tint.rgb, line * (float(row) < more.x ? 0.3 : 0.0));
    if (kind == EMPTY) {
        return ground;
    }
    vec3 colour = texelFetch(palette, ivec2(int(kind & ~GHOST), 0), 0).rgb;
    colour = mix(colour, vec3(0.22, 0.24, 0.33), more.y);
    if ((kind & GHOST) != 0u) {
        float edge = box(p * side, vec2(0.5 * side - 1.5), 0.12 * side);
        float outline = side < 12.0 ? 0.0 : coverage(-edge - max(1.0, 0.05 * side));
        return over(vec4(colour, coverage(edge) * (0.16 + 0.6 * outline)), ground);
    }
    return over(block(p, side, colour), ground);
}

// shape: kind, thickness, the share of the circle that is drawn, clockwise from the top.
vec4 ring() {
    vec2 p = local - 0.5 * size;
    float radius = 0.5 * (size.x - shape.y) - 1.0;
    float angle = shape.z * TAU;
    float distance = min(length(p - vec2(0.0, -radius)), length(p - radius * vec2(sin(angle), -cos(angle))));
    if (fract(atan(p.x, -p.y) / TAU) <= shape.z) {
        distance = abs(length(p) - radius);
    }
    return vec4(tint.rgb, tint.a * coverage(distance - 0.5 * shape.y));
}

// shape: kind, corner radius, outline width (0 fills), blur.
vec4 panel() {
    float edge = box(local - 0.5 * size, 0.5 * size - shape.w, shape.y);
    float alpha = shape.w > 0.0 ? pow(1.0 - smoothstep(-shape.w, shape.w, edge), 2.0) : coverage(edge);
    if (shape.z > 0.0) {
        alpha *= coverage(-edge - shape.z);
    }
    return vec4(tint.rgb, tint.a * alpha);
}

void main() {
    int kind = int(shape.x);
    if (kind == 0) {
        fragment = panel();
    } else if (kind == 1) {
        fragment = vec4(tint.rgb, tint.a * texelFetch(glyphs, ivec2(shape.yz + local), 0).r);
    } else if (kind == 2) {
        fragment = block(local / size - 0.5, size.x, tint.rgb) * vec4(1.0, 1.0, 1.0, tint.a);
    } else if (kind == 3) {
        fragment = board();
    } else {
        fragment = ring();
    }
}
