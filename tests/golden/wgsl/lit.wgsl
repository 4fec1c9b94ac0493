diagnostic(off, derivative_uniformity);

const PI: f32 = 3.1415927;
const SUN_COLOR: vec3f = vec3f(3.0, 2.7, 2.3);
const SKY_COLOR: vec3f = vec3f(0.3, 0.42, 0.62);
const GROUND_COLOR: vec3f = vec3f(0.14, 0.11, 0.09);

struct View
{
    worldToClip: mat4x4f,
    eye: vec3f,
    toSun: vec3f,
}

struct View_1
{
    worldToClip: mat4x4f,
    eye: vec3f,
    toSun: vec3f,
}

struct vertexMain_Output
{
    @builtin(position) clipPosition: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
}

struct Fragment
{
    clipPosition: vec4f,
    position: vec3f,
    normal: vec3f,
    uv: vec2f,
}

struct Surface
{
    position: vec3f,
    normal: vec3f,
    albedo: vec3f,
    roughness: f32,
}

struct fragmentMain_Output
{
    @location(0) target_: vec4f,
}

struct Model
{
    toWorld: mat4x4f,
    tint: vec3f,
    textureScale: f32,
}

@group(0) @binding(0) var<uniform> view: View_1;
@group(0) @binding(1) var<uniform> model: Model;
@group(0) @binding(2) var albedoMap: texture_2d<f32>;
@group(0) @binding(3) var albedoMap_sampler: sampler;

fn unpack_View(source: View_1) -> View
{
    return View(transpose(source.worldToClip), source.eye, source.toSun);
}

fn View_project(this_: View, position: vec3f) -> vec4f
{
    return vec4f(position, 1.0) * this_.worldToClip;
}

@vertex
fn vertexMain(@location(0) vertex_position: vec3f, @location(1) vertex_normal: vec3f, @location(2) vertex_uv: vec2f) -> vertexMain_Output
{
    var outputs: vertexMain_Output;
    var fragment: Fragment;
    fragment.position = (model.toWorld * vec4f(vertex_position, 1.0)).xyz;
    fragment.clipPosition = View_project(unpack_View(view), fragment.position);
    let temp: mat4x4f = transpose(model.toWorld);
    fragment.normal = vertex_normal * mat3x3f(temp[0].xyz, temp[1].xyz, temp[2].xyz);
    fragment.uv = vertex_uv * model.textureScale;
    outputs.clipPosition = fragment.clipPosition;
    outputs.position = fragment.position;
    outputs.normal = fragment.normal;
    outputs.uv = fragment.uv;
    return outputs;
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

fn shade(view: View, surface: Surface, sunlight: f32) -> vec3f
{
    let normal: vec3f = normalize(surface.normal);
    let toEye: vec3f = normalize(view.eye - surface.position);
    let reflected: vec3f = surface.albedo / PI + highlight(normal, toEye, view.toSun, surface.roughness);
    let ambient: vec3f = mix(GROUND_COLOR, SKY_COLOR, vec3f(0.5 + 0.5 * normal.y));
    return reflected * SUN_COLOR * saturate(dot(normal, view.toSun)) * sunlight + surface.albedo * ambient;
}

fn toDisplay(radiance: vec3f) -> vec4f
{
    return vec4f(pow(1.0 - exp(-1.4 * radiance), vec3f(0.45454544)), 1.0);
}

@fragment
fn fragmentMain(@location(2) fragment_uv: vec2f, @location(1) fragment_normal: vec3f, @location(0) fragment_position: vec3f) -> fragmentMain_Output
{
    var outputs: fragmentMain_Output;
    let texel: vec4f = textureSample(albedoMap, albedoMap_sampler, fragment_uv);
    let surface: Surface = Surface(fragment_position, fragment_normal, texel.xyz * model.tint, texel.w);
    outputs.target_ = toDisplay(shade(unpack_View(view), surface, 1.0));
    return outputs;
}
