// A groupshared payload becomes the task payload, wherever it is written.
//   in i32 LocalInvocationIndex
//   mode LocalSize 3 1 1

struct Payload { float4 positions[3]; uint count; };
groupshared Payload payload;

void fill(uint thread)
{
    payload.positions[thread] = thread;
    InterlockedAdd(payload.count, 1);
}

[shader("amplification")]
[numthreads(3, 1, 1)]
void main(uint thread : SV_GroupIndex)
{
    fill(thread);
    DispatchMesh(1, 1, 1, payload);
}
