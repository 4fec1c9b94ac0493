// A matrix keeps its order through arrays, aliases, generics, tuples and optionals, beside one of the other order.
// type: float
// input: 1 2 3 4  5 6 7 8  9 10 11 12  13 14 15 16  17 18 19 20  21 22 23 24  25 26 27 28  1 0
// expect: 2 7 10 14 19 22 26 22 19
// stride: 116
// targets: spirv glsl cpp

typedef row_major float2x2 Rows;

struct Box<T> { T held; }

struct Record
{
    row_major float2x2 list[2];
    Box<Rows> box;
    Tuple<Rows, float2x2> pair;
    matrix<float, 2, 2, 1> numbered;
    Optional<Rows> maybe;
}

RWStructuredBuffer<Record> inputBuffer;
RWStructuredBuffer<float> outputBuffer;

void swap(inout float2x2 a, inout float2x2 b)
{
    let before = a;
    a = b;
    b = before;
}

[numthreads(1, 1, 1)]
void computeMain()
{
    outputBuffer[0] = inputBuffer[0].list[0][0][1];
    outputBuffer[1] = inputBuffer[0].list[1][1][0];
    outputBuffer[2] = inputBuffer[0].box.held[0][1];
    let whole = inputBuffer[0];
    outputBuffer[3] = whole.pair._0[0][1];
    outputBuffer[4] = whole.pair._1[0][1];
    outputBuffer[5] = whole.numbered[0][1];
    outputBuffer[6] = whole.maybe.value[0][1];
    swap(inputBuffer[0].pair._1, inputBuffer[0].numbered);
    outputBuffer[7] = inputBuffer[0].pair._1[0][1];
    outputBuffer[8] = inputBuffer[0].numbered[0][1];
}
