// A field is passed as a copy too where another argument is a property that writes it. Copies go back left to right.
// input: 1
// expect: 21

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

struct Dial
{
    int raw;
    property int level { get { return raw; } set { raw = newValue; } }
}

void raise(inout int first, inout int second) { first += 10; second += 20; }

[numthreads(1, 1, 1)]
void computeMain()
{
    Dial dial = { inputBuffer[0] };
    raise(dial.level, dial.raw);
    outputBuffer[0] = dial.raw;
}
