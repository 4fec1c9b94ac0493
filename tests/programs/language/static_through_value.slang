// A value that only leads to a static member is still evaluated.
// expect: 7 8 9 3

RWStructuredBuffer<int> outputBuffer;

static int calls = 0;
int next() { return calls++; }

struct Item
{
    int unused;
    static const int constant = 8;
    static int method() { return 7; }
    static property int computed { get { return 9; } }
}

[numthreads(1, 1, 1)]
void computeMain()
{
    Item items[3] = {};
    outputBuffer[0] = items[next()].method();
    outputBuffer[1] = items[next()].constant;
    outputBuffer[2] = items[next()].computed;
    outputBuffer[3] = calls;
}
