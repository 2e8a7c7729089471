#version 330 core

// The backdrop is a wall of tiles, one instance each. All of its light is worked out here, at their corners,
// which leaves a software rasteriser little to do for each pixel.
uniform vec2 screen;
uniform float tile;      // its side, in pixels
uniform ivec2 tiles;     // across and down
uniform vec3 theme[4];   // the ground, the upper light, the lower light, and danger
// 0: where the hearth is, heat, danger, seconds. 1 and 2: the colours of the flames' feet and tips.
// Then two for each ripple: its place, progress and strength; its colour.
uniform vec4 mood[11];

in vec2 corner;

out vec2 local;    // in pixels from the tile's middle
out vec3 ground;
out vec3 face;


float chance(vec2 seed) {
    vec3 p = fract(seed.xyx * vec3(0.1031, 0.1030, 0.0973));
    p += dot(p, p.yzx + 33.33);
    return fract((p.x + p.y) * p.z);
}

// It wanders smoothly between 0 and 1 as `time` goes on.
float wander(float seed, float time) {
    float whole = floor(time);
    return mix(chance(vec2(seed, whole)), chance(vec2(seed, whole + 1.0)), smoothstep(0.0, 1.0, time - whole));
}

// A theme's colours are pale, and would turn muddy when thinned over its ground.
vec3 vivid(vec3 colour) {
    float most = max(colour.r, max(colour.g, max(colour.b, 0.01)));
    return most * pow(colour / most, vec3(2.0));
}

float light(vec2 way) {
    float near = max(0.0, 1.0 - dot(way, way));
    return near * near * near;
}

void main() {
    vec2 cell = vec2(gl_InstanceID % tiles.x, gl_InstanceID / tiles.x);  // from the bottom left
    vec2 origin = vec2(floor(0.5 * (screen.x - tile * float(tiles.x))), 0.0);
    vec2 pixel = origin + (cell + corner) * tile;
    vec2 middle = origin + (cell + 0.5) * tile;
    vec2 at = pixel / screen;
    float hearth = mood[0].x, heat = mood[0].y, danger = mood[0].z, time = mood[0].w;
    float own = chance(cell + 7.0);

    float high = light((at - vec2(0.12, 1.1)) * vec2(1.1, 0.9));
    float low = light((at - vec2(0.92, -0.12)) * vec2(1.1, 0.9));
    ground = mix(mix(theme[0], theme[1], 0.17 * high), theme[2], 0.17 * low);
    float warmth = light(vec2(0.62 * (at.x - hearth / screen.x), 0.72 * at.y + 0.08));
    vec3 foot = vivid(mood[1].rgb), tip = vivid(mood[2].rgb);
    ground = mix(ground, tip, 0.26 * sqrt(heat) * warmth);
    ground = mix(ground, theme[3], 0.24 * danger * light(vec2(0.9 * (at.x - hearth / screen.x), 1.5 * (1.1 - at.y))));
    face = mix(ground, mix(theme[2], theme[1], at.y), 0.09 * (high + low) * own * own * own);

    // Each column of tiles is a flame, and now and then an ember rises from it.
    float away = abs(middle.x - hearth) / screen.x;
    float flame = heat * (1.4 - 0.4 * heat) * (1.0 - 0.7 * away) * (0.3 + 0.45 * wander(cell.x, 2.6 * time) + 0.3 * wander(cell.x + 50.0, 0.9 * time));
    float height = middle.y / screen.y;
    float fire = smoothstep(0.0, 0.05, flame + 0.03 - height) * min(1.0, 12.0 * heat);
    float up = clamp(height / (flame + 0.03), 0.0, 1.0);
    float ember = fract(0.028 * cell.y - time * (0.2 + 0.2 * chance(cell.xx)) + 9.0 * chance(cell.xx + 3.0));
    ember = smoothstep(0.88, 0.985, ember) * smoothstep(1.0, 0.985, ember) * heat * heat * (1.0 - 0.7 * height);
    float burning = max(fire * (0.8 - 0.62 * up) * (0.75 + 0.25 * own) * (0.5 + 0.5 * heat), 0.5 * ember);
    // The lowest tiles stay dim, since the footer's words stand on them.
    face = mix(face, mix(foot, tip, up * fire), burning * (cell.y == 0.0 ? 0.25 : 1.0));

    for (int index = 3; index < 11; index += 2) {
        vec4 ripple = mood[index];
        float left = 1.0 - ripple.z;
        float radius = screen.x * (0.08 + 0.75 * ripple.w * (1.0 - left * left));
        float behind = (radius - distance(middle, ripple.xy)) / tile;
        float crest = smoothstep(-1.0, 0.0, behind) * exp(-0.45 * max(0.0, behind));
        face = mix(face, vivid(mood[index + 1].rgb), min(1.0, ripple.w) * left * crest * (0.3 + 0.25 * own));
    }

    local = (corner - 0.5) * tile;
    gl_Position = vec4(2.0 * at - 1.0, 0.0, 1.0);
}
