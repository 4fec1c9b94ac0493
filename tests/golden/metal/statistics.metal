#include <metal_stdlib>
using namespace metal;

struct GlobalParams
{
    uint binWidth;
};

kernel void computeMain(uint3 index [[thread_position_in_grid]], const device uint* values [[buffer(1)]], device uint* totals [[buffer(2)]], device uint* histogram [[buffer(3)]], constant GlobalParams& globalParams [[buffer(0)]], const device uint* bufferSizes [[buffer(30)]])
{
    uint length_ = bufferSizes[1] / 4u;
    if (index.x >= length_)
    {
        return;
    }
    uint value = values[index.x];
    uint count = simd_sum(1u);
    uint sum = simd_sum(value);
    uint largest = simd_max(value);
    if (simd_is_first())
    {
        atomic_fetch_add_explicit(reinterpret_cast<device atomic_uint*>(&totals[0]), count, memory_order_relaxed);
        atomic_fetch_add_explicit(reinterpret_cast<device atomic_uint*>(&totals[1]), sum, memory_order_relaxed);
        atomic_fetch_max_explicit(reinterpret_cast<device atomic_uint*>(&totals[2]), largest, memory_order_relaxed);
    }
    atomic_fetch_add_explicit(reinterpret_cast<device atomic_uint*>(&histogram[min(value / max(globalParams.binWidth, 1u), 7u)]), 1u, memory_order_relaxed);
}
