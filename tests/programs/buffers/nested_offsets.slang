// [[vk::offset]] places the fields of a struct at any depth.
// targets: spirv glsl
// stride: 28
// records: 0 1 2 3 4 5 6 7 8 9 10 11 12 13
// expect: 2 6 9 13 21 22

struct Spaced
{
    [[vk::offset(8)]] int first;
    [[vk::offset(24)]] int second;
};

struct Record
{
    Spaced inner;
};

RWStructuredBuffer<Record> records;
RWStructuredBuffer<int> outputBuffer;

static const Record FALLBACK = { { 21, 0 } };

[numthreads(1, 1, 1)]
void computeMain()
{
    Spaced copy = records[0].inner;
    outputBuffer[0] = copy.first;
    outputBuffer[1] = copy.second;
    outputBuffer[2] = records[1].inner.first;
    outputBuffer[3] = records[1].inner.second;
    records[0] = FALLBACK;
    records[1].inner = { 0, copy.first + 20 };
    outputBuffer[4] = records[0].inner.first;
    outputBuffer[5] = records[1].inner.second;
}
