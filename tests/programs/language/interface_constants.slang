// An interface may require a constant of any type but a floating-point scalar.
// expect: 3 2 6 1 4 7

RWStructuredBuffer<int> outputBuffer;

struct Pair { int first; int second; }

interface IShape
{
    static const Pair corners;
    static const float3 tint;
    static const int sizes[2];
    static const String name;
}

struct Triangle : IShape
{
    static const Pair corners = { 3, 1 };
    static const float3 tint = 2;
    static const int sizes[2] = { 5, 6 };
    static const String name = "triangle";
}

struct Square : IShape
{
    static const Pair corners = { 4, 1 };
    static const float3 tint = 0;
    static const int sizes[2] = { 7, 8 };
    static const String name = "square";
}

void describe<T : IShape>()
{
    outputBuffer[0] = T.corners.first;
    outputBuffer[1] = int(T.tint.y);
    outputBuffer[2] = T.sizes[1];
    outputBuffer[3] = getStringHash(T.name) == getStringHash("triangle");
}

[numthreads(1, 1, 1)]
void computeMain(uint index : SV_GroupIndex)
{
    describe<Triangle>();
    IShape shape = Triangle();
    if (index == 0)
        shape = Square();
    outputBuffer[4] = shape.corners.first;
    outputBuffer[5] = shape.sizes[index];
}
