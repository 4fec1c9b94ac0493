// A `ref` accessor that branches runs once, however its place is used; so does a function that returns a `Ref`.
// input: 0 1 2 5
// expect: 11 20 37 4 4 9 8 14 6

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

static int runs = 0;

struct Mixed
{
    int first;
    int2 rest[2];

    __subscript(int i) -> int
    {
        ref
        {
            runs++;
            if (i == 0)
                return first;
            for (int row = 0; row < 2; row++)
            {
                if (i <= 2 * row + 2)
                    return rest[row][(i - 1) % 2];
            }
            return outputBuffer[i];
        }
    }
}

Ref<int> larger(inout int a, inout int b)
{
    if (a > b)
        return a;
    return b;
}

Ref<int> slot(int i) { return outputBuffer[i]; }
void bump(inout int x) { x += 7; }
void twice(Ref<int> x) { x *= 2; }

[numthreads(1, 1, 1)]
void computeMain()
{
    Mixed m = { 10, { int2(0, 30), int2(0, 0) } };
    m[inputBuffer[0]]++;
    m[inputBuffer[1]] = 20;
    bump(m[inputBuffer[2]]);
    m[inputBuffer[3]] = 9;
    outputBuffer[0] = m.first;
    outputBuffer[1] = m.rest[0].x;
    outputBuffer[2] = m.rest[0].y;
    outputBuffer[3] = runs;
    int a = 4, b = inputBuffer[3];
    larger(a, b) += 3;
    outputBuffer[4] = a;
    slot(6) = b;
    slot(7) = 7;
    twice(slot(7));
    slot(8) += 6;
}
