// A struct goes from group memory to a byte buffer, and one with a matrix and 16-bit numbers from an array to a call.
// input: 1
// expect: 7 8 5
// bytes: 0 0 0 0
// targets: spirv glsl hlsl cpp

struct Corner { int2 place; }
struct Pair { int16_t low; int16_t high; }
struct Record { int count; float2x3 frame; Pair pair; }

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;
RWByteAddressBuffer bytes;
groupshared Corner corners[2];

Record make(int x) { return { x, float2x3(x), { int16_t(x), int16_t(x + 1) } }; }
int high(Pair pair) { return pair.high; }
int highest(Record record) { return high(record.pair); }

[numthreads(1, 1, 1)]
void computeMain()
{
    int at = inputBuffer[0];
    corners[at].place = int2(7, 8);
    GroupMemoryBarrierWithGroupSync();
    bytes.Store<Corner>(0, corners[at]);
    outputBuffer[0] = bytes.Load<int>(0);
    outputBuffer[1] = bytes.Load<int>(4);
    Record records[3] = { make(at), make(at + 3), make(2) };
    outputBuffer[2] = highest(records[at]);
}
