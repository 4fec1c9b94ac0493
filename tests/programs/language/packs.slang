// Variadic generics: packs of types and of values, runs inside tuples, and the queries.
// input: 2
// expect: 0 9 123 234 60 4 12 7 31 5 23 12 1 2 1 0 14 3 8 2 65 2

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

void digit<T : __BuiltinArithmeticType>(inout int total, T value) { total = total * 10 + int(value); }

int digits<each T : __BuiltinArithmeticType>(expand each T values)
{
    int total = 0;
    expand digit(total, each values);
    return total;
}

int shifted<each T>(T values) where T == int { return digits(expand each values + 1); }
int framed<each T : __BuiltinArithmeticType>(T values) { return digits(1, values, 2); }

void add(inout int total, int value) { total += value; }
int sum<let each N : int>() { int total = 0; expand add(total, each N); return total; }
int doubledSum<let each N : int>() { return sum<expand 2 * each N>(); }

struct Box<T> { T value; }
struct Row<each T>
{
    Tuple<int, expand Box<each T>> items;
    static const int width = countof(T) + 1;
    __init(int first, expand each T rest) { items = makeTuple(first, expand Box<each T>(each rest)); }
}

int ends<each T : __BuiltinArithmeticType>(T values) where nonempty(T) { return digits(__last(values), __first(values)); }
int middle<each T : __BuiltinArithmeticType>(T values) { return digits(__trimLast(__trimFirst(values))); }
int tail<each T : __BuiltinArithmeticType>(T values) { return digits(__trimFirst(values)); }
int sizeFor<each T>() { return sizeof(__packBranch(T, int16_t, int)) / 2; }

int dot<each A, each B>(A a, B b) where A == int where B == int
{
    int total = 0;
    expand add(total, each a * each b);
    return total;
}

int exactly<let N : int, each T>(T values) where countof(T) == N { return N; }

static int calls = 0;
Tuple<int, int> counted() { calls++; return makeTuple(3, 5); }
int plus(int a, int b) { return a + b; }

interface IValue { int get(); }
struct Six : IValue { int get() { return 6; } }
struct Five : IValue { int get() { return 5; } }
int values<each T : IValue>(T all) { return digits(expand (each all).get()); }
int gather<each T>(T all) where T == int { return values(expand (each all > 0 ? Six() : Six())); }

// None of these is a keyword here.
int expand(int default) { return default + 1; }

[numthreads(1, 1, 1)]
void computeMain()
{
    int n = inputBuffer[0];
    outputBuffer[0] = digits();
    outputBuffer[1] = digits(9.0);
    outputBuffer[2] = digits(1, float(n), 3u);
    outputBuffer[3] = shifted(1, n, 3);
    outputBuffer[4] = sum<10, 20, 30>();
    let row = Row<float, int, uint>(5, 1.0, 7, 3u);
    outputBuffer[5] = Row<float, int, uint>.width;
    outputBuffer[6] = doubledSum<1, 2, 3>();
    outputBuffer[7] = row.items._2.value;
    outputBuffer[8] = ends(1, n, 3.0);
    outputBuffer[9] = middle(4, 5.0, 6);
    outputBuffer[10] = tail(1, n, 3);
    outputBuffer[11] = framed();
    outputBuffer[12] = sizeFor<>();
    outputBuffer[13] = sizeFor<bool>();
    outputBuffer[14] = int(makeTuple(1, 2, 3, 4, n).lessThan(makeTuple(1, 2, 3, 4, 5)));
    outputBuffer[15] = int(makeTuple(1, n).equals(makeTuple(1, 3)));
    outputBuffer[16] = dot(1, n, 4, 5);
    outputBuffer[17] = exactly<3>(1, 2.0, true);
    outputBuffer[18] = plus(expand each counted());
    outputBuffer[19] = expand(calls);
    IValue chosen = Six();
    if (n == 2)
        chosen = Five();
    outputBuffer[20] = values(Six(), chosen);
    outputBuffer[21] = countof(concat(makeTuple(1), makeTuple(gather(n))));
}
