// Byte loads and stores follow the order in a matrix's type, which `#pragma pack_matrix` can give too.
// type: float
// input: 1 2 3 4 5 6 7 8
// expect: 2 3 6 2  1 2 3 4  1 3 2 4

RWByteAddressBuffer inputBuffer;
RWByteAddressBuffer outputBuffer;

typedef float2x2 Plain;

#pragma pack_matrix(row_major)
struct Pair<T> { T first; Plain second; }
float packed() { return inputBuffer.Load<Pair<float2x2>>(0).first[0][1]; }
#pragma pack_matrix(column_major)

[numthreads(1, 1, 1)]
void computeMain()
{
    let rows = inputBuffer.Load<row_major float2x2>(0);
    outputBuffer.Store(0, rows[0][1]);
    outputBuffer.Store(4, inputBuffer.Load<float2x2>(0)[0][1]);
    outputBuffer.Store(8, inputBuffer.Load<Pair<Plain>>(0).second[0][1]);
    outputBuffer.Store(12, packed());
    outputBuffer.Store(16, rows);
    outputBuffer.Store<float2x2>(32, rows);
}
