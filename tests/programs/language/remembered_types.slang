// A call that depends on the type in an interface value finds that type, though no argument carries it.
// input: 1
// expect: 140 140 70 7 70 70 2 14 1 70 70 7 70 14

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

interface IState { int level(); static int limit(); }
struct Low : IState { int value; int level() { return value; } static int limit() { return 10; } }
struct High : IState { int2 values; int level() { return values.x + values.y; } static int limit() { return 70; } }

interface IGain
{
    associatedtype State : IState;
    associatedtype Receipt;
    static void start(out State state);
    State state();
    This join(This other);
    Receipt sign();
}

struct Quiet : IGain
{
    typealias State = Low;
    typealias Receipt = int;
    static void start(out Low state) { state = { 1 }; }
    Low state() { return { 1 }; }
    Quiet join(Quiet other) { return other; }
    int sign() { return 0; }
}

struct Loud : IGain
{
    typealias State = High;
    typealias Receipt = void;
    static void start(out High state) { state = { int2(3, 4) }; }
    High state() { return { int2(7, 7) }; }
    Loud join(Loud other) { return other; }
    void sign() { outputBuffer[8] = 1; }
}

IGain open(int kind)
{
    if (kind == 0)
        return Quiet();
    return Loud();
}

struct Kind<T> { int count; }
Kind<T> kindOf<T : IGain>(T gain) { return { 2 }; }
int total<T : IGain>(Kind<T> kind) { return kind.count * T.State.limit(); }

Optional<T> some<T : IGain>(T gain) { return gain; }
int limitOf<T : IGain>(Optional<T> gain) { return T.State.limit(); }

int rank(IGain gain) { return 1; }
int rank<T : IGain>(T gain) { return 2; }

[numthreads(1, 1, 1)]
void computeMain()
{
    IGain changing = open(inputBuffer[0]);
    let kind = kindOf(changing);
    for (int i = 0; i <= inputBuffer[0]; i++)
    {
        outputBuffer[i] = total(kind);
        changing = Quiet();
    }
    outputBuffer[2] = limitOf(some(open(inputBuffer[0])));

    let gain = open(inputBuffer[0]);
    gain.State state;
    gain.start(state);
    outputBuffer[3] = state.level();
    outputBuffer[4] = state.limit();
    outputBuffer[5] = open(inputBuffer[0]).state().limit();
    outputBuffer[6] = rank(gain);

    var joined = gain.join(gain);
    outputBuffer[7] = gain.join(joined).state().level();
    gain.sign();

    IGain later = open(inputBuffer[0]);
    later.State unset;
    outputBuffer[9] = unset.limit();
    outputBuffer[10] = later.State.limit();
    later.start(unset);
    typealias Earlier = later.State;
    later = Quiet();
    outputBuffer[11] = unset.level();
    outputBuffer[12] = Earlier.limit();

    static gain.State kept;
    kept = gain.state();
    outputBuffer[13] = kept.level();
}
