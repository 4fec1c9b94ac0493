// Resources beside data in structs that are built, nested, returned, changed by methods and kept in a static.
// input: 1 2
// low: 10 11 12
// high: 20 21 22
// expect: 11 22 22 33 12 21

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;
StructuredBuffer<int> low;
StructuredBuffer<int> high;

struct View
{
    StructuredBuffer<int> values;
    int start;

    int get(int index) { return values[start + index]; }

    [mutating]
    void moveTo(StructuredBuffer<int> other)
    {
        values = other;
        start++;
    }
}

struct Pair
{
    View left;
    float unused;
    View right;
}

struct Kept { static View view; }

View viewOf(StructuredBuffer<int> values, int start)
{
    View view = { values, start };
    return view;
}

int sum(Pair pair) { return pair.left.get(0) + pair.right.get(0); }

int readShared() { return Kept.view.get(0); }

[numthreads(1, 1, 1)]
void computeMain()
{
    View view = viewOf(low, inputBuffer[0]);
    outputBuffer[0] = view.get(0);
    view.moveTo(high);
    outputBuffer[1] = view.get(0);

    View views[2] = { viewOf(low, 0), viewOf(high, 0) };
    outputBuffer[2] = views[inputBuffer[0]].get(inputBuffer[1]);

    Pair pair = { viewOf(low, 1), 0, view };
    outputBuffer[3] = sum(pair);

    Kept.view = viewOf(low, inputBuffer[1]);
    outputBuffer[4] = readShared();
    Kept.view = viewOf(high, 1);
    outputBuffer[5] = readShared();
}
