// An interface variable gets another type after it is located, and before its setter or method is called.
// input: 0 1
// expect: 2 3 2 73 2 8 2 9 2 5 1 10 1 24

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

interface IShape
{
    int id();
    property int size { get; set; }
    [mutating] void grow(int by);
    [mutating] This grown(int by);
    [mutating] void add(This other, int by);
}

struct A : IShape
{
    int v;
    int id() { return 1; }
    property int size { get { return v; } set { v = newValue; } }
    [mutating] void grow(int by) { v += by; }
    [mutating] This grown(int by) { v += by; return this; }
    [mutating] void add(This other, int by) { v += other.v + by; }
}

struct B : IShape
{
    float v;
    int id() { return 2; }
    property int size { get { return int(v); } set { v = float(newValue); } }
    [mutating] void grow(int by) { v += 2.0 * by; }
    [mutating] This grown(int by) { v += 2.0 * by; return this; }
    [mutating] void add(This other, int by) { v += other.v + 2.0 * by; }
}

static IShape kept;
static int written = 0;

IShape pick(int n) { if (n == 0) return A(7); return B(70.0); }
int replaceKept() { kept = pick(inputBuffer[1]); return 3; }
int replace(inout IShape shape) { shape = B(float(inputBuffer[1] + 1)); return 3; }
void replaceKeptAndSet(inout int size) { replaceKept(); size += 2; }
void growBy<T : IShape>(inout T shape, int by) { shape.size += by; }
void show(IShape shape) { outputBuffer[written++] = shape.id(); outputBuffer[written++] = shape.size; }

[numthreads(1,1,1)]
void computeMain()
{
    kept = pick(inputBuffer[0]);
    kept.size = replaceKept();
    show(kept);

    kept = pick(inputBuffer[0]);
    kept.size += replaceKept();
    show(kept);

    IShape shape = pick(inputBuffer[0]);
    shape.grow(replace(shape));
    show(shape);

    kept = pick(inputBuffer[0]);
    replaceKeptAndSet(kept.size);
    show(kept);

    shape = pick(inputBuffer[0]);
    growBy(shape, replace(shape));
    show(shape);

    // These two depend on the type from before.
    kept = pick(inputBuffer[0]);
    show(kept.grown(replaceKept()));

    shape = pick(inputBuffer[0]);
    let longer = shape.grown(inputBuffer[0]);
    shape.add(longer, 7 + replace(shape));
    show(shape);
}
