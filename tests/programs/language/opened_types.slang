// A type taken from an interface variable stays what it was, whatever becomes of the variable.
// input: 0 1 2
// expect: 1 2 100 200 1 2 100 1 2 1 200 7 2 1

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

interface IKind { static int id(); }
interface IShape : IKind { associatedtype Part : IKind; Part make(); int weigh(Part part); }
struct Whole : IKind { int v; static int id() { return 100; } }
struct Real : IKind { float v; static int id() { return 200; } }
struct A : IShape
{
    typealias Part = Whole;
    static int id() { return 1; }
    Part make() { return { 7 }; }
    int weigh(Part part) { return part.v; }
}
struct B : IShape
{
    typealias Part = Real;
    static int id() { return 2; }
    Part make() { return { 2.5 }; }
    int weigh(Part part) { return int(part.v); }
}
struct Kind<T : IKind> { int unused; int id() { return T.id(); } }
Kind<T> kindOf<T : IKind>(T x) { return { 0 }; }
Kind<T> kindBefore<T : IKind>(T x, int afterwards) { return { 0 }; }
IShape pick(int n) { if (n == 0) return A(); return B(); }
int replace(inout IShape shape) { shape = pick(inputBuffer[1]); return 0; }

static int reads = 0;
struct Holder { property IShape shape { get { reads++; return pick(inputBuffer[1]); } } }

[numthreads(1, 1, 1)]
void computeMain()
{
    IShape passed = pick(inputBuffer[0]);
    let before = kindOf(passed);
    let part = passed.make();
    replace(passed);
    outputBuffer[0] = before.id();
    outputBuffer[1] = passed.id();
    outputBuffer[2] = part.id();
    outputBuffer[3] = passed.Part.id();

    IShape sameCall = pick(inputBuffer[0]);
    let early = kindBefore(sameCall, replace(sameCall));
    outputBuffer[4] = early.id();
    outputBuffer[5] = kindOf(sameCall).id();

    IShape tested = pick(inputBuffer[0]);
    let first = tested.make();
    int rounds = 0;
    while (tested.id() == 1 && rounds++ < 5)
        replace(tested);
    outputBuffer[6] = first.id();
    outputBuffer[7] = rounds;

    IShape deferred = pick(inputBuffer[0]);
    let kept = kindOf(deferred);
    {
        defer { outputBuffer[8] = deferred.id(); outputBuffer[9] = kept.id(); outputBuffer[10] = deferred.Part.id(); }
        defer replace(deferred);
    }

    // A loop that leaves the variable alone keeps its type.
    IShape steady = pick(inputBuffer[0]);
    let own = steady.make();
    for (int i = 0; i < inputBuffer[2]; i++)
        outputBuffer[11] = steady.weigh(own);

    Holder holder;
    outputBuffer[12] = holder.shape.id();
    outputBuffer[13] = reads;
}
