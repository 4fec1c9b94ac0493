// An operator on a struct leaves the built-in ones alone, and an assignment gives what its bit-field keeps.
// input: 7 -8 5
// expect: 7 -4 -3 0

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

struct Meters { float value; }
Meters operator*(Meters a, Meters b) { return { a.value * b.value }; }
Meters operator/(Meters a, Meters b) { return { a.value / b.value }; }

struct Packed { uint low : 3; int high : 3; }

[numthreads(1, 1, 1)]
void computeMain()
{
    int product = inputBuffer[0], quotient = inputBuffer[1];
    product *= 1.5;
    quotient /= 2u;
    outputBuffer[0] = product;
    outputBuffer[1] = quotient;

    Packed packed = { inputBuffer[0], 0 };
    outputBuffer[2] = (packed.high = inputBuffer[2]);
    outputBuffer[3] = ++packed.low;
}
