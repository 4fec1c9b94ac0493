// `reinterpret` takes a matrix in its declared order, and `bit_cast` by rows.
// input: 10
// expect: 13 12 12 8

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

struct ByRows { row_major int2x2 cells; }

[numthreads(1, 1, 1)]
void computeMain()
{
    int4 words = inputBuffer[0] + int4(1, 2, 3, 4);
    outputBuffer[0] = reinterpret<int2x2>(words)[0][1];
    outputBuffer[1] = reinterpret<ByRows>(words).cells[0][1];
    outputBuffer[2] = bit_cast<int2x2>(words)[0][1];
    outputBuffer[3] = sizeof(Optional<int>);
}
