// A large struct goes to functions that read few of its fields, and resources are picked in unrelated places.
// input: 1 20
// near: 300
// far: 4000
// expect: 23 63 300 4000 20

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> near;
RWStructuredBuffer<int> far;
RWStructuredBuffer<int> outputBuffer;

struct Eight { int a, b, c, d, e, f, g, h; }
struct Large { Eight a, b, c, d, e, f, g, h; }
struct Holder { int first; Large large; RWStructuredBuffer<int> values; }

[noinline] int corner(int before, Large large, int after) { return before + large.h.h + large.a.b * after; }
[noinline] int through(Holder holder, Holder unread) { return corner(holder.first, holder.large, holder.values[1]); }

[numthreads(1, 1, 1)]
void computeMain()
{
    let one = inputBuffer[0];
    Holder holder;
    holder.large = (Large)0;
    holder.large.h.h = one;
    holder.large.a.b = 3 * one;
    holder.first = 2;
    holder.values = inputBuffer;
    outputBuffer[0] = corner(19, holder.large, one);
    outputBuffer[1] = through(holder, holder);

    var first = far;
    if (one == 1)
        first = near;
    outputBuffer[2] = first[0];
    var second = near;
    for (int i = 0; i < one; i++)
        second = i == 0 ? far : second;
    outputBuffer[3] = second[0];
    var third = far;
    switch (one)
    {
    case 1: third = inputBuffer;
    case 2: outputBuffer[4] = third[1];
    }
}
