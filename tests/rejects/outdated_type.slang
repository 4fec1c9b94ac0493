// Once a variable is assigned again, only a value of the type that it held can say which type that was.

interface IGain { static int gain(); }
struct Quiet : IGain { static int gain() { return 1; } }
struct Loud : IGain { static int gain() { return 7; } }

struct Kind<T> { int count; }
Kind<T> kindOf<T : IGain>(T channel) { return { 2 }; }
int total<T : IGain>(Kind<T> kind) { return kind.count * T.gain(); }

RWStructuredBuffer<int> data;

[numthreads(1, 1, 1)]
void main()
{
    IGain channel = Quiet();
    let kind = kindOf(channel);
    for (int i = 0; i < data[2]; i++)
    {
        data[i] = total(kind); // error: no value here says which type
        channel = Loud();
    }
}
