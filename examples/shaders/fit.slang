// Fits a picture with Gaussian blobs, by gradient descent. Run `start_main` once, then the other two in turns.

static const uint SIDE = 128;
static const uint BLOBS = 256;

struct Blob : IDifferentiable
{
    float2 center;
    // The logarithms of its width and its height, and its angle.
    float3 form;
    float3 color;
}

// A blob, with the running means of its gradient and of that gradient's square, as Adam keeps them.
struct Learner
{
    Blob blob;
    Blob mean;
    Blob square;
}

RWStructuredBuffer<Learner> learners;
// For each pixel, how its color differs from the goal, and the square of that.
RWStructuredBuffer<float4> errors;
[vk::image_format("rgba8")] RWTexture2D<float4> picture;

static const float3 BACKGROUND = 0.4;

float2 place_of(uint2 pixel) { return (float2(pixel) + 0.5) / SIDE; }

// A sun over two ranges of hills.
float3 goal(float2 place)
{
    if (place.y > 0.78 + 0.06 * sin(7 * place.x + 3))
        return float3(0.08, 0.16, 0.14);
    if (place.y > 0.6 + 0.07 * sin(11 * place.x))
        return float3(0.3, 0.22, 0.4);
    if (distance(place, float2(0.62, 0.4)) < 0.15)
        return float3(1.0, 0.92, 0.6);
    return lerp(float3(0.2, 0.3, 0.65), float3(1.0, 0.5, 0.25), place.y / 0.65);
}

[Differentiable]
float3 paint(Blob blob, no_diff float2 place)
{
    float2 offset = place - blob.center, along = float2(cos(blob.form.z), sin(blob.form.z));
    float2 scaled = float2(dot(offset, along), dot(offset, float2(-along.y, along.x))) * exp(-blob.form.xy);
    return blob.color * exp(-dot(scaled, scaled));
}

// Changes with the blob just as the sum of the squared errors does. Neither loop needs a bound.
[Differentiable]
float blame(Blob blob, uint2 first, uint2 end)
{
    float sum = 0;
    for (uint y = first.y; y < end.y; y++)
        for (uint x = first.x; x < end.x; x++)
            sum += 2 * dot(errors[y * SIDE + x].rgb, paint(blob, no_diff place_of(uint2(x, y))));
    return sum;
}

void adam<let N : int>(
    inout vector<float, N> value,
    inout vector<float, N> mean,
    inout vector<float, N> square,
    vector<float, N> gradient,
    float rate)
{
    mean = lerp(mean, gradient, 0.2);
    square = lerp(square, gradient * gradient, 0.02);
    value -= rate * mean * rsqrt(square + 1e-8);
}

[shader("compute")] [numthreads(64, 1, 1)]
void start_main(uint index : SV_DispatchThreadID)
{
    Learner learner = {};
    learner.blob.center = frac(0.5 + index * float2(0.7548777, 0.5698403));
    learner.blob.form = float3(-2.8, -3.1, index);
    learners[index] = learner;
}

[shader("compute")] [numthreads(8, 8, 1)]
void draw_main(uint2 pixel : SV_DispatchThreadID)
{
    float3 color = BACKGROUND;
    for (uint index = 0; index < BLOBS; index++)
        color += paint(learners[index].blob, place_of(pixel));
    float3 error = color - goal(place_of(pixel));
    errors[pixel.y * SIDE + pixel.x] = float4(error, dot(error, error));
    picture[pixel] = float4(color, 1);
}

[shader("compute")] [numthreads(64, 1, 1)]
void descend_main(uint index : SV_DispatchThreadID)
{
    Learner it = learners[index];
    float reach = 2.5 * exp(max(it.blob.form.x, it.blob.form.y));
    uint2 first = uint2(SIDE * saturate(it.blob.center - reach)), end = uint2(SIDE * saturate(it.blob.center + reach));

    var pair = diffPair(it.blob);
    bwd_diff(blame)(pair, first, end, 1.0);

    adam(it.blob.center, it.mean.center, it.square.center, pair.d.center, 0.002);
    adam(it.blob.form, it.mean.form, it.square.form, pair.d.form, 0.04);
    adam(it.blob.color, it.mean.color, it.square.color, pair.d.color, 0.008);
    learners[index] = it;
}
