// Interface values: dispatch at run time, what they hold, and direct calls where the type is known.
// flags: -conformance Square:IShape=3 -conformance Slab:IShape=5
// input: 0 1 3 5
// expect: 16 6 25 4 2 1 0 2 49 36 -3 64 7 6 32 1 3

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

static int written = 0;
void put(int value) { outputBuffer[written++] = value; }

interface IMeasure { int amount(); }
interface IShape : IMeasure
{
    associatedtype Edge : IMeasure;
    Edge edge();
    [mutating] void grow();
    This doubled();
    static int corners();
}

struct Length : IMeasure { int value; int amount() { return value; } }
struct Thin : IMeasure { int8_t value; int amount() { return value; } }

struct Square : IShape
{
    typealias Edge = Length;
    int side;
    int amount() { return side * side; }
    Length edge() { return { side }; }
    [mutating] void grow() { side++; }
    Square doubled() { return { 2 * side }; }
    static int corners() { return 4; }
}

struct Slab : IShape
{
    typealias Edge = Thin;
    int8_t height;
    double width;
    int amount() { return int(height * width); }
    Thin edge() { return { int8_t(-height) }; }
    [mutating] void grow() { width += 1; }
    Slab doubled() { return { height, 2 * width }; }
    static int corners() { return 2; }
}

// Has no bytes to pack, so it works only because its type is known at the call.
struct Lookup : IMeasure { RWStructuredBuffer<int> table; int amount() { return table[3] + 2; } }

IShape pick(int which) { if (which == 0) return Square(4); return Slab(3, 2.0); }
int measure(IMeasure thing) { return thing.amount(); }
int twice<S : IShape>(S shape) { return 2 * shape.amount(); }

[numthreads(1, 1, 1)]
void computeMain()
{
    IShape shapes[2] = { pick(inputBuffer[0]), pick(inputBuffer[1]) };
    put(shapes[0].amount());
    put(shapes[1].amount());
    shapes[inputBuffer[0]].grow();
    put(shapes[0].amount());
    put(shapes[0].corners());
    put(shapes[1].corners());
    put(shapes[0] is Square);
    put(shapes[1] is Square);
    if (let slab = shapes[1] as Slab)
        put(int(slab.width));

    put(createDynamicObject<IShape>(inputBuffer[2], 7).amount());
    put(createDynamicObject<IShape>(inputBuffer[3], Slab(4, 9.0)).amount());

    let slab = pick(inputBuffer[1]);
    slab.Edge edge = slab.edge();
    put(edge.amount());
    put(pick(inputBuffer[0]).doubled().amount());
    put(measure(Lookup(inputBuffer)));
    put(measure(slab));
    put(twice(pick(inputBuffer[0])));
    put(reinterpret<int2>(bit_cast<Length>(1u)).x);
    IShape known = Square(1);
    put(reinterpret<int4>(known).z);
}
