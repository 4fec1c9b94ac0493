// What is known while compiling: `constexpr` arguments, constant selectors, limits of types and hashes of strings.
// input: 5
// expect: 10 7 127 6363201 1 0 3 4 9

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

int sumTo(constexpr int n)
{
    if (n == 0)
        return 0;
    return n + sumTo(n - 1);
}

int pick(constexpr int choice, int x)
{
    switch (choice)
    {
    case 0:
        static_assert(false, "never lowered");
    case 1:
        int carried;
        carried = x + 1;
    case 2:
        x = carried + 1;
        break;
    default:
        static_assert(false, "never lowered");
    }
    return x;
}

int hashOf(String text) { return getStringHash(text); }
bool isLess<T : IComparable>(T a, T b) { return a < b; }

struct Counter { int next = 3; }
int count()
{
    static Counter counter;
    return counter.next++;
}

int share<let Parts : int>(int whole) { return Parts == 0 ? 9 : whole / Parts; }

[numthreads(1, 1, 1)]
void computeMain()
{
    int x = inputBuffer[0];
    int table[int8_t.maxValue];
    outputBuffer[0] = sumTo(4);
    outputBuffer[1] = pick(1, x);
    outputBuffer[2] = table.getCount();
    outputBuffer[3] = hashOf("ab");
    outputBuffer[4] = isLess(makeTuple(x, 1.0), makeTuple(x, 2.0));
    outputBuffer[5] = isLess(makeTuple(x, 1.0), makeTuple(4, 2.0));
    outputBuffer[6] = count();
    outputBuffer[7] = count();
    outputBuffer[8] = share<0>(x);
}
