// Each element that a list leaves out gets its own default, in order. A built-in struct keeps its field order
// whichever field is named first. A function of the user's hides a built-in only for arguments that it takes.
// input: 0
// expect: 1 3 4 43 44 49 3 4 7 9

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

static int count = inputBuffer[0];
struct Ticket
{
    int id;
    __init() { id = ++count; }
}
struct Numbered { int id = ++count; }

float farEnd(RayDesc ray) { return ray.TMax; }
int concat(int tens, int ones) { return 10 * tens + ones; }

[numthreads(1, 1, 1)]
void computeMain()
{
    Ticket few[3] = { Ticket() };
    outputBuffer[0] = few[0].id;
    outputBuffer[1] = few[2].id;
    Numbered many[40];
    outputBuffer[2] = many[0].id;
    outputBuffer[3] = many[39].id;
    Ticket grid[2][3];
    outputBuffer[4] = grid[0][0].id;
    outputBuffer[5] = grid[1][2].id;

    RayDesc ray = { float3(1), 2, float3(3), 4 };
    outputBuffer[6] = int(ray.Direction.x);
    outputBuffer[7] = int(farEnd(ray));

    outputBuffer[8] = concat(0, 7);
    outputBuffer[9] = concat(makeTuple(1), makeTuple(9))._1;
}
