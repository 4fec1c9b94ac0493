// A name with enough overloads, extensions or `using`s to be indexed means what it would with few.
// input: 5
// expect: 8 105 25 200 305 400 505 7 12 600 9 14 23 705 19 42 6

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

#define TEN(DO, p) DO(p##0) DO(p##1) DO(p##2) DO(p##3) DO(p##4) DO(p##5) DO(p##6) DO(p##7) DO(p##8) DO(p##9)
#define MANY(DO) TEN(DO, ) TEN(DO, 1)

interface ISized { int size(); }
interface IMarked {}

#define DECLARE(n) \
    struct Unit##n { int v; } \
    int measure(Unit##n unit); \
    int measure(Unit##n unit) { return unit.v + n; } \
    Unit##n operator*(int scale, Unit##n unit) { return Unit##n(scale * unit.v + n); } \
    extension Unit##n : ISized { int size() { return v + n; } } \
    namespace outer { namespace part##n { int apply##n(int x) { return x + n; } } } \
    using namespace part##n;
MANY(DECLARE)
using namespace outer;

struct Derived : Unit0 {}
struct Wrapped { int v; __implicit_conversion(1) __init(float2 x) { v = int(x.y); } }
struct Box<T> { T v; }
struct Marked : IMarked {}
struct Plain { int v; }

int measure(Wrapped wrapped) { return 100 + wrapped.v; }
int measure<T>(Box<T> box) { return 200; }
int measure(int values[2]) { return 300 + values[1]; }
int measure<T : IMarked>(T marked) { return 400; }
int measure(ISized sized, int extra = 0, int more = 0) { return 500 + sized.size() + extra; }

extension<T : IMarked> T { int size() { return 600; } }
extension<T> Box<T> : ISized { int size() { return 9; } }
extension Plain : ISized { int size() { return v; } }

#define VISIT(n) __init(Unit##n unit) { v = unit.v + n; } int visit(Unit##n unit) { return v + unit.v + n; }
struct Visitor
{
    int v;
    MANY(VISIT)
    private int visit(int x) { return 700 + x; }
    int inside(int x) { return visit(x); }
}

int sizeOf<T : ISized>(T sized) { return sized.size(); }

[numthreads(1, 1, 1)]
void computeMain()
{
    let x = inputBuffer[0];
    Derived derived;
    derived.v = 25;
    int pair[2] = { 0, x };
    int results[] = {
        measure(Unit3(x)), measure(float2(0, x)), measure(derived), measure(Box<int>(x)), measure(pair),
        measure(Marked()), measure(Plain(x)), Unit2(x).size(), sizeOf(Unit7(x)), Marked().size(), sizeOf(Box<int>(x)),
        (2 * Unit4(x)).v, Visitor(Unit1(x)).visit(Unit12(x)), Visitor(Unit1(x)).inside(x), apply14(x),
        Visitor(Unit19(x)).v + 18, outer::part1::apply1(x),
    };
    for (int i = 0; i < results.getCount(); i++)
        outputBuffer[i] = results[i];
}
