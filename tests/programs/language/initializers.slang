// Lists, constructors, field defaults, bit-fields, and the order in which statics get their values.
// input: 4
// expect: 5 6 0 2 2 4 5 9 1 2 3 4 0 8 7 1 2 3 -2 9 41 4 4 5 12 1 2 4 9 1 1 1 4 2

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

static int written = 0;
void put(int value) { outputBuffer[written++] = value; }

struct Counted { int first = 1; int second = first + 1; int rest; }
struct Point { float3 position; int weight; }
struct Made { int value; __init(int v = 8) { value = v; } }
struct Holder { Made made; Made row[2]; int extra = 7; }
struct Base { int a; int twice() { return 2 * a; } }
struct Derived : Base { int b; int sum() { return Base::twice() + b - a; } }
struct Packed { int low : 3; uint high : 5; }
struct Kilo { int grams; __implicit_conversion(100) __init(int k) { grams = 3 * k; } }
struct Shadowing { Base Base; }
[Flags] enum Mask { A, B, C }

static int late = early * 10 + 1;
static int early = inputBuffer[0];
static const int table[] = { 2, 3, 9 };
static const int2 size = int2(1, 2) * table[0];

int next() { static int counter = inputBuffer[0]; return counter++; }
#define COUNTERS int up() { static int n = 0; return ++n; } int upToo() { static int n = 0; return ++n; }
COUNTERS
struct Wide<let N : int> { static const int64_t value = uint(N); }
int weigh(Kilo k) { return k.grams; }

[numthreads(1, 1, 1)]
void computeMain()
{
    int n = inputBuffer[0];
    Counted counted = { 5 };
    put(counted.first);
    put(counted.second);
    put(counted.rest);
    put(((Counted)0).second);

    Point byFields = { 2, n }, flat = { 3, 4, 5, 9 };
    put(int(byFields.position.z));
    put(byFields.weight);
    put(int(flat.position.z));
    put(flat.weight);

    int2 pairs[3] = { 1, 2, { 3, n } };
    put(pairs[0].x); put(pairs[0].y); put(pairs[1].x); put(pairs[1].y); put(pairs[2].y);

    Holder holder = {};
    put(holder.row[n - 3].value);
    put(holder.extra);

    Derived derived = { 1, 2 };
    Shadowing shadowing = { derived };
    put(shadowing.Base.a); put(derived.b); put(derived.sum());

    Packed packed = { n + 2, 9 };
    put(packed.low); put(packed.high);

    put(late);
    int sized[size.y];
    put(sized.getCount());
    put(next()); put(next());
    put(weigh(n));
    put(int(Mask.A)); put(int(Mask.B)); put(int((Mask.A | Mask.C) & ~Mask.A));
    put(table[n - 2]);
    put(up()); put(upToo());
    put(Wide<-1>.value > 0);

    Point leading = { n };
    int2x2 rows = { 1, 2 };
    put(int(leading.position.y)); put(rows[1][0]);
}
