// An array of 16-bit vectors is copied within an array that is indexed at run time.
// input: 2
// expect: 6
// targets: spirv glsl hlsl cpp

struct Record { float2 place; uint16_t2 marks[2]; }

RWStructuredBuffer<uint> inputBuffer;
RWStructuredBuffer<uint> outputBuffer;

Record make(uint x) { return { float2(x), { uint16_t2(uint16_t(x)), uint16_t2(uint16_t(x + 1)) } }; }

[numthreads(1, 1, 1)]
void computeMain()
{
    uint at = inputBuffer[0];
    Record records[3] = { make(1), make(at), make(at + 3) };
    records[1].marks = records[at].marks;
    outputBuffer[0] = records[at - 1].marks[1].x;
}
