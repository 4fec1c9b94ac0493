// Atomics in shared memory work whatever the width and the offset.
// input: 1
// expect: 2 0
// targets: cpp

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

struct Slot { uint64_t key; uint value; }
groupshared Slot slots[2];
groupshared uint16_t narrow;

[numthreads(1, 1, 1)]
void computeMain()
{
    slots[inputBuffer[0]].key = 1;
    InterlockedAdd(slots[inputBuffer[0]].key, 1ull);
    outputBuffer[0] = int(slots[inputBuffer[0]].key);

    narrow = 65535;
    InterlockedAdd(narrow, uint16_t(1));
    outputBuffer[1] = narrow;
}
