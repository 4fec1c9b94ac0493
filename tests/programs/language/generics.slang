// Inference, associated types and constants, extensions, default bodies and the built-in interfaces.
// input: 3
// expect: 6 12 4 3 103 7 2 1 6 10 3 1 0 5 127 8 2 9 1 2 6

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

static int written = 0;
void put(int value) { outputBuffer[written++] = value; }

interface IStore
{
    associatedtype Item : IArithmetic;
    static const int capacity;
    property int size { get; set; }
    Item at(int index);
    int spare() { return capacity - size; }
}

struct Fixed<T : IArithmetic, let N : int> : IStore
{
    typealias Item = T;
    static const int capacity = N + 1;
    T items[N];
    int size;
    T at(int index) { return items[index]; }
}

S.Item total<S : IStore>(S store)
{
    S.Item sum = S.Item(0);
    for (int i = 0; i < store.size; i++)
        sum += store.at(i);
    return sum;
}

int room<S : IStore>(S store) { int cells[S.capacity]; return cells.getCount(); }
int first<S : IStore>(S store) where S.Item == int { return store.at(store.size - 1); }

interface INamed { int id(); }
extension<S : IStore> S : INamed { int id() { return 100 + size; } }
extension float : INamed { int id() { return 7; } }
int identify<T>(T value) where optional T : INamed { if (T is INamed) return value.id(); return 2; }

T sum<T : IFloat>(IArray<T> values)
{
    T result = T(0);
    for (int i = 0; i < values.getCount(); i++)
        result = result + values[i];
    return result;
}

struct Pair<A, B = int> { A a; B b; }
struct Rank : IComparable
{
    int level;
    bool equals(Rank other) { return level == other.level; }
    bool lessThan(Rank other) { return level < other.level; }
    bool lessThanOrEquals(Rank other) { return level <= other.level; }
}
int last<let N : int>(int values[N + 1]) { return values[N]; }
int middle<let N : int>(int values[2 * N + 1]) { int copy[1 + N + N] = values; return copy[N + 1] + N; }
struct Tagged<let N : int> {}
extension Tagged<1> { int which() { return 1; } }
extension<let N : int> Tagged<N> { int which() { return 2; } }
interface ICell { property int value { ref; } }
struct Cell : ICell { int value; }
void fill<C : ICell>(inout C cell) { cell.value = 6; }
Rank operator+(Rank a, int b) { return { a.level + b }; }
int onTarget() { __target_switch { case glsl: case spirv: return 2; default: return 1 + 1; } }

[numthreads(1, 1, 1)]
void computeMain()
{
    int n = inputBuffer[0];
    Fixed<int, 3> ints = { { 1, 2, n }, 3 };
    Fixed<float2, 2> vectors = { { float2(1, 4), float2(2, 8) }, 2 };
    put(total(ints));
    put(int(total(vectors).y));
    put(room(ints));
    put(first(ints));
    put(identify(ints));
    put(identify(1.0));
    put(identify(n));
    put(ints.spare());
    put(int(sum(float3(1, 2, n))));
    put(int(sum(sum(float2x2(1, 2, n, 4)))));
    put(Pair(1.5, n).b);
    put(Rank(1) < Rank(n));
    put(Rank(1) == Rank(n));
    put(max(Rank(1), Rank(n) + 2).level);
    put(int8_t.maxValue);
    int values[3] = { 1, 2, 8 };
    put(last(values));
    put(onTarget());
    put(middle<1>(values));
    put(Tagged<1>().which());
    put(Tagged<3>().which());
    Cell cell;
    fill(cell);
    put(cell.value);
}
