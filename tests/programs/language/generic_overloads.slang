// Among generic overloads, slangc's choice is made; so are its readings of a short constructor and an integer `cross`.
// input: 3
// expect: 2 1 2 1 7 7 1 2 3 1

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

int narrower<T : IArithmetic>(T x) { return 1; }
int narrower<T : __BuiltinIntegerType>(T x) { return 2; }

int shorter<T>(T x) { return 1; }
int shorter<T, let N : int>(vector<T, N> x) { return 2; }

int bounded<T>(T x) { return 1; }
int bounded<T : __BuiltinIntegerType, let N : int>(vector<T, N> x) { return 2; }

int spread(int3 x) { return 1; }
int spread<T>(T x) { return 2; }

struct Base { int x; }
struct Derived : Base {}
int sliced(Base x) { return 1; }
int sliced<T>(T x) { return 2; }

T saturate<T>(T x) { return x; }

[numthreads(1, 1, 1)]
void computeMain()
{
    int three = inputBuffer[0];
    outputBuffer[0] = narrower(three);
    outputBuffer[1] = shorter(int2(three));
    outputBuffer[2] = bounded(int2(three));
    outputBuffer[3] = spread(three);

    int4 padded = int4(int2(three), 7);
    outputBuffer[4] = padded.z;
    outputBuffer[5] = padded.w;
    outputBuffer[6] = cross(int3(three, 0, 0), int3(0, 1, 0)).z >> 1;

    Derived derived = {};
    outputBuffer[7] = sliced(derived);
    outputBuffer[8] = int(saturate(float(three)));
    outputBuffer[9] = derived is Base;
}
