
const TILE: i32 = 8;
const RADIUS: i32 = 3;
const PADDED: i32 = 14;

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var blurred: texture_storage_2d<rgba8unorm, read_write>;

var<workgroup> tile: array<array<vec4f, 14>, 14>;
const WEIGHTS: array<f32, 4> = array<f32, 4>(0.3125, 0.234375, 0.09375, 0.015625);

@compute @workgroup_size(8, 8, 1)
fn computeMain(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) index: u32, @builtin(local_invocation_id) thread: vec3u)
{
    var size: vec2u;
    let temp: vec2u = textureDimensions(source, 0);
    size.x = temp.x;
    size.y = temp.y;
    let corner: vec2i = vec2i(group.xy) * TILE - RADIUS;
    for (var cell: i32 = i32(index); cell < 196; cell += 64)
    {
        let place: vec2i = vec2i(cell % PADDED, cell / PADDED);
        tile[place.y][place.x] = textureLoad(source, clamp(corner + place, vec2i(0), vec2i(size) - 1), 0);
    }
    workgroupBarrier();
    let middle: vec2i = vec2i(thread.xy) + RADIUS;
    var sum: vec4f = vec4f(0.0);
    for (var y: i32 = -3; y <= RADIUS; y++)
    {
        for (var x: i32 = -3; x <= RADIUS; x++)
        {
            sum += WEIGHTS[abs(x)] * WEIGHTS[abs(y)] * tile[middle.y + y][middle.x + x];
        }
    }
    let pixel: vec2u = group.xy * 8u + thread.xy;
    if (all(pixel < size))
    {
        textureStore(blurred, vec2i(pixel), sum);
    }
}
