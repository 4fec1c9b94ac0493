// A loop and a `defer` inside a lambda see the type that an interface variable has by then.
// input: 0 1 2
// expect: 1 2 1

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

interface IShape { int id(); }
struct A : IShape { int id() { return 1; } }
struct B : IShape { int id() { return 2; } }
IShape pick(int n) { if (n == 0) return A(); return B(); }

[numthreads(1,1,1)]
void computeMain()
{
    let rounds = inputBuffer[2];
    let run = (int first) =>
    {
        IShape shape = pick(first);
        outputBuffer[0] = shape.id();
        for (int i = 0; i < rounds; i++)
        {
            outputBuffer[i] = shape.id();
            shape = pick(inputBuffer[1]);
        }
        outputBuffer[2] = shape.id();
        defer outputBuffer[2] = shape.id();
        shape = pick(first);
    };
    run(inputBuffer[0]);
}
