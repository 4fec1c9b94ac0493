// A write through a reference into what a getter gave would be lost.

struct Pair { int items[2]; __subscript(int index) -> int { ref { return items[index]; } } }
struct Holder { Pair stored; property Pair pair { get { return stored; } } }

RWStructuredBuffer<int> data;

[numthreads(1, 1, 1)]
void main()
{
    Holder holder = {};
    holder.pair[data[0]] = 3; // error: a property that has no `set`
    data[1] = holder.stored.items[1];
}
