// Neighbouring functions use one name for different things, whichever of them is checked first.
// input: 3
// expect: 4 30 7 3 103 4 6 13 5 8

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

int step(int x) { return x + 1; }
static const int size = 5;

struct Scale
{
    int factor;
    int operator()(int x) { return x * factor; }
}

namespace Far { int step(float x) { return 6; } }

int byFunction(int x) { return step(x); }
int byLocal(int x) { Scale step = { 10 }; return step(x); }
int byLocalType(int x) { typealias step = int; return step(x + 4); }
int byParameter<let size : int>() { return size; }
int byUsing(float x) { using namespace Far; return step(x); }
int byConstant() { return size; }

struct Counter
{
    int count;
    int step(int x) { return x + count; }
    int own(int x) { return step(x); }
    int again(int x) { return step(x); }
    int outer(int x) { return byFunction(x); }

    struct Inner
    {
        static int step(int x) { return x + 5; }
        static int own(int x) { return step(x); }
    }
}

[numthreads(1, 1, 1)]
void computeMain()
{
    int three = inputBuffer[0];
    Counter hundred = { 100 }, ten = { 10 };
    outputBuffer[0] = byFunction(three);
    outputBuffer[1] = byLocal(three);
    outputBuffer[2] = byLocalType(three);
    outputBuffer[3] = byParameter<3>();
    outputBuffer[4] = hundred.own(three);
    outputBuffer[5] = hundred.outer(three);
    outputBuffer[6] = byUsing(three);
    outputBuffer[7] = ten.again(three);
    outputBuffer[8] = byConstant();
    outputBuffer[9] = Counter.Inner.own(three);
}
