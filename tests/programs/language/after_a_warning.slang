// A warning from one function changes nothing in the next.
// flags: -Wno-41010
// targets: spirv
// expect: 2 7

RWStructuredBuffer<int> outputBuffer;

struct Seven { int value = 7; }

int firstEven() { for (int i = 1; i < 9; i++) if (i % 2 == 0) return i; }
int seven() { Seven s = {}; return s.value; }

[numthreads(1, 1, 1)]
void computeMain()
{
    outputBuffer[0] = firstEven();
    outputBuffer[1] = seven();
}
