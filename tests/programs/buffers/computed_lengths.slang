// A length or a group size that is computed from specialisation constants has the value of their defaults.
// input: 1 2 3 4 5 6 7
// expect: 7 15 6 5 4 3 2 1
// stride: 28
// targets: spirv glsl cpp

RWStructuredBuffer<Record> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

[vk::constant_id(0)] const int N = 3;
[vk::constant_id(1)] const uint DIVISOR = 2;
[vk::constant_id(2)] const uint THREADS = 6;
static const int TWICE = N * 2;

struct Record { int list[TWICE]; int last; }

groupshared int tile[max(12 / DIVISOR, 4)];

[numthreads(THREADS, 1, 1)]
void computeMain(uint thread : SV_GroupIndex)
{
    int table[N > 2 ? N + 3 : 1];
    for (int i = 0; i < 6; i++)
        table[i] = i + 10;
    tile[thread] = inputBuffer[0].list[thread];
    GroupMemoryBarrierWithGroupSync();
    outputBuffer[2 + thread] = tile[5 - thread];
    if (thread == 5)
    {
        outputBuffer[0] = inputBuffer[0].last;
        outputBuffer[1] = table[thread];
    }
}
