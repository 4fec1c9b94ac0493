// A lambda copies what it uses when it is made, and is an `IFunc`, as is a function that is passed by name.
// input: 3 1
// expect: 13 81 24 107 9 6 1 42 7 20 5 12

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

int twice(functype (int) -> int f, int x) { return f(f(x)); }
R apply<R, A, F : IFunc<R, A>>(F f, A a) { return f(a); }
int square(int x) { return x * x; }
T doubled<T : IArithmetic>(T x) { return x + x; }

IFunc<int, int> choose(int which, int amount)
{
    if (which == 0)
        return (int x) => x - amount;
    return (int x) => { return x + amount; };
}

int composed(IFunc<int, int> f, IFunc<int, int> g, int x)
{
    let both = (int y) => f(g(y));
    return both(x);
}

struct Counter : IMutatingFunc<int>
{
    int count;
    [mutating] int operator()() { return ++count; }
}

int third(IMutatingFunc<int> next) { next(); next(); return next(); }

struct Scale
{
    int factor;
    int of(int x) { return apply((int y) => y * factor, x); }
}

T sumWith<T : IArithmetic>(T a, T b) { return ((T c) => c + b)(a); }

[numthreads(1, 1, 1)]
void computeMain()
{
    int n = inputBuffer[0];
    let add = (int x) => x + n;
    n = 100;
    outputBuffer[0] = add(10);
    outputBuffer[1] = twice(square, inputBuffer[0]);
    outputBuffer[2] = twice(doubled<int>, 6,);
    outputBuffer[3] = choose(inputBuffer[1], n)(7);
    outputBuffer[4] = composed(square, add, 0);
    outputBuffer[5] = third(Counter(3));
    // Only the lambda knows that its `x` is no type.
    outputBuffer[6] = apply((int x) => (x) - 2, 3);
    const int length = 2;
    let outer = (int a) => {
        int items[length] = { a, n };
        let inner = (int b) => items[b] - 58;
        return inner(inputBuffer[1]);
    };
    outputBuffer[7] = outer(0);
    let store = (int at, int value) => { outputBuffer[at] = value; };
    store(8, 7);
    outputBuffer[9] = Scale(4).of(5);
    outputBuffer[10] = sumWith(2, inputBuffer[0]);
    let grow = (inout int x) => { x *= 4; };
    int small = inputBuffer[0];
    grow(small);
    outputBuffer[11] = small;
}
