
const GROUP_SIZE: u32 = 64u;
const SOFTENING: f32 = 0.01;

struct Simulation
{
    starCount: u32,
    timeStep: f32,
}

struct Star
{
    position: vec3f,
    mass: f32,
    velocity: vec3f,
    warmth: f32,
}

@group(0) @binding(2) var<uniform> simulation: Simulation;
@group(0) @binding(0) var<storage, read_write> stars: array<Star>;
@group(0) @binding(1) var picture: texture_storage_2d<rgba8unorm, read_write>;

var<workgroup> attractors: array<vec4f, 64>;

@compute @workgroup_size(64, 1, 1)
fn attractMain(@builtin(global_invocation_id) index: vec3u, @builtin(local_invocation_index) thread: u32)
{
    let position: vec3f = stars[index.x].position;
    var acceleration: vec3f = vec3f(0.0);
    for (var batch: u32 = 0u; batch < simulation.starCount; batch += GROUP_SIZE)
    {
        attractors[thread] = vec4f(stars[batch + thread].position, stars[batch + thread].mass);
        workgroupBarrier();
        for (var other: u32 = 0u; other < GROUP_SIZE; other++)
        {
            let offset: vec3f = attractors[other].xyz - position;
            let nearness: f32 = inverseSqrt(dot(offset, offset) + SOFTENING);
            acceleration += offset * (attractors[other].w * nearness * nearness * nearness);
        }
        workgroupBarrier();
    }
    stars[index.x].velocity += acceleration * simulation.timeStep;
}

@compute @workgroup_size(64, 1, 1)
fn driftMain(@builtin(global_invocation_id) index: vec3u)
{
    stars[index.x].position += stars[index.x].velocity * simulation.timeStep;
}

@compute @workgroup_size(8, 8, 1)
fn drawMain(@builtin(global_invocation_id) pixel: vec3u)
{
    var size: vec2u;
    let temp: vec2u = textureDimensions(picture);
    size.x = temp.x;
    size.y = temp.y;
    if (any(pixel.xy >= size))
    {
        return;
    }
    let place: vec2f = 3.0 * (vec2f(pixel.xy) + 0.5 - 0.5 * vec2f(size)) / f32(size.y);
    var glow: vec3f = vec3f(0.0);
    for (var index: u32 = 0u; index < simulation.starCount; index++)
    {
        let offset: vec2f = stars[index].position.xy - place;
        let color: vec3f = mix(vec3f(0.3, 0.5, 1.0), vec3f(1.0, 0.6, 0.25), vec3f(stars[index].warmth));
        glow += color * (3e-5 / (dot(offset, offset) + 3e-5));
    }
    textureStore(picture, vec2i(pixel.xy), vec4f(1.0 - exp(-glow), 1.0));
}
