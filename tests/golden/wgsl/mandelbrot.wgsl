
const STEPS: i32 = 200;

struct GlobalParams
{
    centre: vec2f,
    zoom: f32,
}

@group(0) @binding(1) var picture: texture_storage_2d<rgba8unorm, read_write>;
@group(0) @binding(0) var<uniform> globalParams: GlobalParams;

fn colorOf(c: vec2f) -> vec3f
{
    var z: vec2f = vec2f(0.0);
    for (var count: i32 = 0; count < STEPS; count++)
    {
        z = vec2f(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
        if (dot(z, z) > 256.0)
        {
            let smoothCount: f32 = f32(count) + 4.0 - log2(log2(dot(z, z)));
            return 0.5 + 0.5 * cos(0.9 * sqrt(max(smoothCount, 0.0)) + vec3f(2.6, 3.2, 3.8));
        }
    }
    return vec3f(0.0);
}

@compute @workgroup_size(8, 8, 1)
fn computeMain(@builtin(global_invocation_id) pixel: vec3u)
{
    var size: vec2u;
    let temp: vec2u = textureDimensions(picture);
    size.x = temp.x;
    size.y = temp.y;
    if (any(pixel.xy >= size))
    {
        return;
    }
    let offset: vec2f = (vec2f(pixel.xy) + 0.5 - 0.5 * vec2f(size)) / f32(size.x);
    textureStore(picture, vec2i(pixel.xy), vec4f(colorOf(globalParams.centre + 4.0 * exp2(-globalParams.zoom) * offset), 1.0));
}
