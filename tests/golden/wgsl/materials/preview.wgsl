
const PI: f32 = 3.1415927;

struct IMaterial
{
    reserved: vec2u,
    tag: u32,
    padding: u32,
    word0: u32,
    word1: u32,
    word2: u32,
    word3: u32,
    word4: u32,
    word5: u32,
    word6: u32,
}

struct Swatch
{
    color: vec3f,
    finish: i32,
    accent: vec3f,
    roughness: f32,
}

struct Plain
{
    color: vec3f,
}

struct Random
{
    state: u32,
}

struct Marble
{
    stone: vec3f,
    vein: vec3f,
}

struct Plastic_Marble
{
    pattern: Marble,
    roughness: f32,
}

struct SurfacePoint
{
    uv: vec2f,
    normal: vec3f,
    toEye: vec3f,
}

struct DistantLight
{
    direction: vec3f,
    color: vec3f,
}

struct Stripes_Plain_Plain_12
{
    first: Plain,
    second: Plain,
}

struct Plastic_Stripes_Plain_Plain_12
{
    pattern: Stripes_Plain_Plain_12,
    roughness: f32,
}

struct Metal_Plain
{
    pattern: Plain,
    roughness: f32,
}

struct Varnished_Metal_Plain
{
    base: Metal_Plain,
}

struct AmbientLight
{
    color: vec3f,
}

struct Library
{
    columns: u32,
}

struct LightArray_DistantLight_2
{
    each: array<DistantLight, 2>,
}

struct Studio
{
    lamps: LightArray_DistantLight_2,
    ambient: AmbientLight,
}

@group(0) @binding(0) var picture: texture_storage_2d<rgba8unorm, read_write>;
@group(1) @binding(0) var<uniform> library: Library;
@group(1) @binding(1) var<storage, read> library_swatches: array<Swatch>;
@group(2) @binding(0) var<uniform> studio: Studio;

fn materialOf(swatch: Swatch) -> IMaterial
{
    let color: Plain = Plain(swatch.color);
    switch (swatch.finish)
    {
        case 0:
        {
            return IMaterial(vec2u(0u), 0u, 0u, bitcast<u32>(swatch.color.x), bitcast<u32>(swatch.color.y), bitcast<u32>(swatch.color.z), bitcast<u32>(swatch.accent.x), bitcast<u32>(swatch.accent.y), bitcast<u32>(swatch.accent.z), bitcast<u32>(swatch.roughness));
        }
        case 1:
        {
            return IMaterial(vec2u(0u), 1u, 0u, bitcast<u32>(color.color.x), bitcast<u32>(color.color.y), bitcast<u32>(color.color.z), bitcast<u32>(swatch.accent.x), bitcast<u32>(swatch.accent.y), bitcast<u32>(swatch.accent.z), bitcast<u32>(swatch.roughness));
        }
        case 2:
        {
            return IMaterial(vec2u(0u), 2u, 0u, bitcast<u32>(color.color.x), bitcast<u32>(color.color.y), bitcast<u32>(color.color.z), bitcast<u32>(swatch.roughness), 0u, 0u, 0u);
        }
        default:
        {
            return IMaterial(vec2u(0u), 3u, 0u, bitcast<u32>(color.color.x), bitcast<u32>(color.color.y), bitcast<u32>(color.color.z), bitcast<u32>(swatch.roughness), 0u, 0u, 0u);
        }
    }
    return IMaterial();
}

fn hash(value: u32) -> u32
{
    let state: u32 = value * 0x2C9277B5u + 0xAC564B05u;
    let word: u32 = ((state >> ((state >> 28u) + 4u)) ^ state) * 0x108EF2D9u;
    return (word >> 22u) ^ word;
}

fn Random_init(seed: vec2u) -> Random
{
    var this_: Random;
    this_.state = hash(seed.x + hash(seed.y));
    return this_;
}

fn Random_next(this_: ptr<function, Random>) -> f32
{
    (*this_).state = hash((*this_).state);
    return f32((*this_).state >> 8u) / 16777216.0;
}

fn lattice(corner: vec2i) -> f32
{
    var random: Random = Random_init(vec2u(corner));
    return Random_next(&random);
}

fn valueNoise(position: vec2f) -> f32
{
    let cell: vec2i = vec2i(floor(position));
    let blend: vec2f = smoothstep(vec2f(0.0), vec2f(1.0), fract(position));
    let below: f32 = mix(lattice(cell), lattice(cell + vec2i(1, 0)), blend.x);
    let above: f32 = mix(lattice(cell + vec2i(0, 1)), lattice(cell + 1), blend.x);
    return mix(below, above, blend.y);
}

fn fractalNoise(position: vec2f, octaves: i32) -> f32
{
    var position_1: vec2f = position;
    var sum: f32 = 0.0;
    var weight: f32 = 0.5;
    for (var octave: i32 = 0; octave < octaves; octave++)
    {
        sum += weight * valueNoise(position_1);
        position_1 *= mat2x2f(vec2f(1.6, 1.2), vec2f(-1.2, 1.6));
        weight *= 0.5;
    }
    return sum;
}

fn Marble_colorAt(this_: Marble, uv: vec2f) -> vec3f
{
    let wave: f32 = sin(4.0 * (uv.x + uv.y) + 9.0 * fractalNoise(2.5 * uv, 4));
    return mix(this_.vein, this_.stone, vec3f(smoothstep(0.0, 0.6, abs(wave))));
}

fn highlight(normal: vec3f, toEye: vec3f, toLight: vec3f, roughness: f32) -> f32
{
    let halfway: vec3f = normalize(toEye + toLight);
    let alignment: f32 = saturate(dot(normal, halfway));
    let incidence: f32 = max(dot(toLight, halfway), 0.1);
    let alpha: f32 = roughness * roughness;
    let spread: f32 = alpha / (1.0 + alignment * alignment * (alpha * alpha - 1.0));
    let fresnel: f32 = 0.04 + 0.96 * pow(saturate(1.0 - incidence), 5.0);
    return spread * spread * fresnel / (12.566371 * incidence * incidence);
}

fn Plastic_Marble_reflectance(this_: Plastic_Marble, at: SurfacePoint, toLight: vec3f) -> vec3f
{
    return Marble_colorAt(this_.pattern, at.uv) / PI + highlight(at.normal, at.toEye, toLight, this_.roughness);
}

fn DistantLight_illuminate(this_: DistantLight, surface: Plastic_Marble, at: SurfacePoint) -> vec3f
{
    let toLight: vec3f = normalize(this_.direction);
    return this_.color * Plastic_Marble_reflectance(surface, at, toLight) * saturate(dot(at.normal, toLight));
}

fn LightArray_DistantLight_2_illuminate(surface: Plastic_Marble, at: SurfacePoint) -> vec3f
{
    var sum: vec3f = vec3f(0.0);
    for (var index: i32 = 0; index < 2; index++)
    {
        sum += DistantLight_illuminate(studio.lamps.each[index], surface, at);
    }
    return sum;
}

fn Plain_colorAt(this_: Plain, uv: vec2f) -> vec3f
{
    return this_.color;
}

fn Stripes_Plain_Plain_12_colorAt(this_: Stripes_Plain_Plain_12, uv: vec2f) -> vec3f
{
    let wave: f32 = sin(12.0 * (uv.y + 0.4 * uv.x));
    return mix(Plain_colorAt(this_.first, uv), Plain_colorAt(this_.second, uv), vec3f(smoothstep(-0.2, 0.2, wave)));
}

fn Plastic_Stripes_Plain_Plain_12_reflectance(this_: Plastic_Stripes_Plain_Plain_12, at: SurfacePoint, toLight: vec3f) -> vec3f
{
    return Stripes_Plain_Plain_12_colorAt(this_.pattern, at.uv) / PI + highlight(at.normal, at.toEye, toLight, this_.roughness);
}

fn DistantLight_illuminate_1(this_: DistantLight, surface: Plastic_Stripes_Plain_Plain_12, at: SurfacePoint) -> vec3f
{
    let toLight: vec3f = normalize(this_.direction);
    return this_.color * Plastic_Stripes_Plain_Plain_12_reflectance(surface, at, toLight) * saturate(dot(at.normal, toLight));
}

fn LightArray_DistantLight_2_illuminate_1(surface: Plastic_Stripes_Plain_Plain_12, at: SurfacePoint) -> vec3f
{
    var sum: vec3f = vec3f(0.0);
    for (var index: i32 = 0; index < 2; index++)
    {
        sum += DistantLight_illuminate_1(studio.lamps.each[index], surface, at);
    }
    return sum;
}

fn Metal_Plain_reflectance(this_: Metal_Plain, at: SurfacePoint, toLight: vec3f) -> vec3f
{
    return Plain_colorAt(this_.pattern, at.uv) * highlight(at.normal, at.toEye, toLight, this_.roughness) / 0.04;
}

fn DistantLight_illuminate_2(this_: DistantLight, surface: Metal_Plain, at: SurfacePoint) -> vec3f
{
    let toLight: vec3f = normalize(this_.direction);
    return this_.color * Metal_Plain_reflectance(surface, at, toLight) * saturate(dot(at.normal, toLight));
}

fn LightArray_DistantLight_2_illuminate_2(surface: Metal_Plain, at: SurfacePoint) -> vec3f
{
    var sum: vec3f = vec3f(0.0);
    for (var index: i32 = 0; index < 2; index++)
    {
        sum += DistantLight_illuminate_2(studio.lamps.each[index], surface, at);
    }
    return sum;
}

fn Varnished_Metal_Plain_reflectance(this_: Varnished_Metal_Plain, at: SurfacePoint, toLight: vec3f) -> vec3f
{
    return 0.9 * Metal_Plain_reflectance(this_.base, at, toLight) + highlight(at.normal, at.toEye, toLight, 0.2);
}

fn DistantLight_illuminate_3(this_: DistantLight, surface: Varnished_Metal_Plain, at: SurfacePoint) -> vec3f
{
    let toLight: vec3f = normalize(this_.direction);
    return this_.color * Varnished_Metal_Plain_reflectance(surface, at, toLight) * saturate(dot(at.normal, toLight));
}

fn LightArray_DistantLight_2_illuminate_3(surface: Varnished_Metal_Plain, at: SurfacePoint) -> vec3f
{
    var sum: vec3f = vec3f(0.0);
    for (var index: i32 = 0; index < 2; index++)
    {
        sum += DistantLight_illuminate_3(studio.lamps.each[index], surface, at);
    }
    return sum;
}

fn IMaterial_illuminate(surface: IMaterial, at: SurfacePoint, tag: u32) -> vec3f
{
    switch (tag)
    {
        case 0u:
        {
            return LightArray_DistantLight_2_illuminate(Plastic_Marble(Marble(vec3f(bitcast<f32>(surface.word0), bitcast<f32>(surface.word1), bitcast<f32>(surface.word2)), vec3f(bitcast<f32>(surface.word3), bitcast<f32>(surface.word4), bitcast<f32>(surface.word5))), bitcast<f32>(surface.word6)), at);
        }
        case 1u:
        {
            return LightArray_DistantLight_2_illuminate_1(Plastic_Stripes_Plain_Plain_12(Stripes_Plain_Plain_12(Plain(vec3f(bitcast<f32>(surface.word0), bitcast<f32>(surface.word1), bitcast<f32>(surface.word2))), Plain(vec3f(bitcast<f32>(surface.word3), bitcast<f32>(surface.word4), bitcast<f32>(surface.word5)))), bitcast<f32>(surface.word6)), at);
        }
        case 2u:
        {
            return LightArray_DistantLight_2_illuminate_2(Metal_Plain(Plain(vec3f(bitcast<f32>(surface.word0), bitcast<f32>(surface.word1), bitcast<f32>(surface.word2))), bitcast<f32>(surface.word3)), at);
        }
        default:
        {
            return LightArray_DistantLight_2_illuminate_3(Varnished_Metal_Plain(Metal_Plain(Plain(vec3f(bitcast<f32>(surface.word0), bitcast<f32>(surface.word1), bitcast<f32>(surface.word2))), bitcast<f32>(surface.word3))), at);
        }
    }
    return vec3f(0.0);
}

fn Plastic_Marble_ambientReflectance(this_: Plastic_Marble, at: SurfacePoint) -> vec3f
{
    return Marble_colorAt(this_.pattern, at.uv);
}

fn AmbientLight_illuminate(this_: AmbientLight, surface: Plastic_Marble, at: SurfacePoint) -> vec3f
{
    return this_.color * Plastic_Marble_ambientReflectance(surface, at);
}

fn Plastic_Stripes_Plain_Plain_12_ambientReflectance(this_: Plastic_Stripes_Plain_Plain_12, at: SurfacePoint) -> vec3f
{
    return Stripes_Plain_Plain_12_colorAt(this_.pattern, at.uv);
}

fn AmbientLight_illuminate_1(this_: AmbientLight, surface: Plastic_Stripes_Plain_Plain_12, at: SurfacePoint) -> vec3f
{
    return this_.color * Plastic_Stripes_Plain_Plain_12_ambientReflectance(surface, at);
}

fn Metal_Plain_ambientReflectance(this_: Metal_Plain, at: SurfacePoint) -> vec3f
{
    let mirrored: vec3f = reflect(-at.toEye, at.normal);
    return Plain_colorAt(this_.pattern, at.uv) * (0.3 + 1.5 * smoothstep(-0.2, 0.3, mirrored.y));
}

fn AmbientLight_illuminate_2(this_: AmbientLight, surface: Metal_Plain, at: SurfacePoint) -> vec3f
{
    return this_.color * Metal_Plain_ambientReflectance(surface, at);
}

fn Varnished_Metal_Plain_ambientReflectance(this_: Varnished_Metal_Plain, at: SurfacePoint) -> vec3f
{
    let rim: f32 = pow(saturate(1.0 - dot(at.normal, at.toEye)), 3.0);
    return mix(Metal_Plain_ambientReflectance(this_.base, at), vec3f(2.0), vec3f(rim));
}

fn AmbientLight_illuminate_3(this_: AmbientLight, surface: Varnished_Metal_Plain, at: SurfacePoint) -> vec3f
{
    return this_.color * Varnished_Metal_Plain_ambientReflectance(surface, at);
}

fn IMaterial_illuminate_1(this_: AmbientLight, surface: IMaterial, at: SurfacePoint, tag: u32) -> vec3f
{
    switch (tag)
    {
        case 0u:
        {
            return AmbientLight_illuminate(this_, Plastic_Marble(Marble(vec3f(bitcast<f32>(surface.word0), bitcast<f32>(surface.word1), bitcast<f32>(surface.word2)), vec3f(bitcast<f32>(surface.word3), bitcast<f32>(surface.word4), bitcast<f32>(surface.word5))), bitcast<f32>(surface.word6)), at);
        }
        case 1u:
        {
            return AmbientLight_illuminate_1(this_, Plastic_Stripes_Plain_Plain_12(Stripes_Plain_Plain_12(Plain(vec3f(bitcast<f32>(surface.word0), bitcast<f32>(surface.word1), bitcast<f32>(surface.word2))), Plain(vec3f(bitcast<f32>(surface.word3), bitcast<f32>(surface.word4), bitcast<f32>(surface.word5)))), bitcast<f32>(surface.word6)), at);
        }
        case 2u:
        {
            return AmbientLight_illuminate_2(this_, Metal_Plain(Plain(vec3f(bitcast<f32>(surface.word0), bitcast<f32>(surface.word1), bitcast<f32>(surface.word2))), bitcast<f32>(surface.word3)), at);
        }
        default:
        {
            return AmbientLight_illuminate_3(this_, Varnished_Metal_Plain(Metal_Plain(Plain(vec3f(bitcast<f32>(surface.word0), bitcast<f32>(surface.word1), bitcast<f32>(surface.word2))), bitcast<f32>(surface.word3))), at);
        }
    }
    return vec3f(0.0);
}

fn toDisplay(radiance: vec3f) -> vec4f
{
    return vec4f(pow(1.0 - exp(-1.4 * radiance), vec3f(0.45454544)), 1.0);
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
    let cellSize: u32 = size.x / library.columns;
    let cell: vec2u = pixel.xy / cellSize;
    let place: vec2f = vec2f(2.3, -2.3) * ((vec2f(pixel.xy % cellSize) + 0.5) / f32(cellSize) - 0.5);
    var radiance: vec3f = vec3f(0.02);
    let coverage: f32 = saturate((1.0 - length(place)) * f32(cellSize) / 2.3);
    if (coverage > 0.0)
    {
        let at: SurfacePoint = SurfacePoint(place, vec3f(place, sqrt(saturate(1.0 - dot(place, place)))), vec3f(0.0, 0.0, 1.0));
        let surface: IMaterial = materialOf(library_swatches[cell.y * library.columns + cell.x]);
        let lit: vec3f = IMaterial_illuminate(surface, at, surface.tag) + IMaterial_illuminate_1(studio.ambient, surface, at, surface.tag);
        radiance = mix(radiance, lit, vec3f(coverage));
    }
    textureStore(picture, vec2i(pixel.xy), toDisplay(radiance));
}
