// 8-bit fields lie in a structured buffer as they do in C, and storing one leaves its neighbours alone.
// type: uint
// stride: 12
// records: 0x0304fe01 0x08070605 9 0x0d0c0b0a 0x11100f0e 20
// input: 1 2
// expect: 0xffffff01 0x08070605 9 0x0304fe01 0x0a10630e 22 2 12

struct Record
{
    uint8_t tag;
    int8_t delta;
    uint16_t wide;
    uint8_t4 color;
    uint count;
};

RWStructuredBuffer<Record> records;
StructuredBuffer<uint> inputBuffer;
RWStructuredBuffer<uint> outputBuffer;

void save(uint at, Record record)
{
    outputBuffer[at] = uint(record.tag) | uint(uint8_t(record.delta)) << 8 | uint(record.wide) << 16;
    outputBuffer[at + 1] = bit_cast<uint>(record.color);
    outputBuffer[at + 2] = record.count;
}

[numthreads(1, 1, 1)]
void computeMain()
{
    uint second = inputBuffer[0];
    Record first = records[0];
    records[second].color.wy = uint8_t2(records[second].tag, 99);
    records[second].tag = first.tag;
    records[second].delta = first.delta;
    records[second].wide = first.wide;
    InterlockedAdd(records[second].count, uint(records[0].color[inputBuffer[1]]) - 5);
    first.delta++;
    first.wide = uint16_t(first.delta);
    records[0] = first;

    save(0, records[0]);
    save(3, records[second]);
    uint count, stride;
    records.GetDimensions(count, stride);
    outputBuffer[6] = count;
    outputBuffer[7] = stride;
}
