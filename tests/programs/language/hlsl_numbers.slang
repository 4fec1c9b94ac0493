// An HLSL file follows HLSL's rules for literals, shifts, assigning operators and `min16float`.
// The expected values are DXC's.
// flags: -lang hlsl
// input: 10
// expect: 5 2 0 1 256 1 1 -2 1 2 4 70000

RWStructuredBuffer<int> inputBuffer;
RWByteAddressBuffer outputBuffer;

int which(float x) { return 1; }
int which(min16float x) { return 2; }
void twice(inout float x) { x *= 2; }

[numthreads(1, 1, 1)]
void computeMain()
{
    int halved = inputBuffer[0];
    halved *= 0.5;
    outputBuffer.Store(0, halved);
    outputBuffer.Store(4, 1u << 33);
    outputBuffer.Store(8, uint(1 << 33));
    outputBuffer.Store(12, (1 << 31) >> 31);
    uint64_t large = 1 << 40;
    outputBuffer.Store(16, uint(large >> 32));

    double third = 1.0 / 3.0, chosen = inputBuffer[0] > 0 ? 0.1 : 0.2;
    outputBuffer.Store(20, third == 1.0l / 3.0l);
    outputBuffer.Store(24, chosen == 0.1l);
    outputBuffer.Store(28, ~(inputBuffer[0] > 0));

    min16float small = 35000;
    outputBuffer.Store(32, which(1.5f));
    outputBuffer.Store(36, which(small * 2));
    outputBuffer.Store(40, sizeof(min16float));
    twice(small);
    outputBuffer.Store(44, int(small));
}
