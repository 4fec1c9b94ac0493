// A generic struct that is made from an interface variable keeps its type, whatever the variable is given later.
// input: 1
// expect: 14 2 2 2 2 70

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

interface IGain { int gain(); static int rank(); }
struct Quiet : IGain { int gain() { return 1; } static int rank() { return 10; } }
struct Loud : IGain { int gain() { return 7; } static int rank() { return 70; } }

struct Stereo<T> { T left; T right; }
Stereo<T> doubled<T : IGain>(T channel) { return { channel, channel }; }
int total<T : IGain>(Stereo<T> pair) { return pair.left.gain() + pair.right.gain(); }
void turnUp(out IGain channel) { channel = Loud(); }

[numthreads(1, 1, 1)]
void computeMain()
{
    IGain channel;
    if (inputBuffer[0] == 0)
        channel = Quiet();
    else
        channel = Loud();
    outputBuffer[0] = total(doubled(channel));

    channel = Quiet();
    outputBuffer[1] = total(doubled(channel));

    let pair = doubled(channel);
    for (int i = 0; i <= inputBuffer[0]; i++)
    {
        outputBuffer[2 + i] = total(pair);
        channel = Loud();
    }

    channel = Quiet();
    let other = doubled(channel);
    turnUp(channel);
    outputBuffer[4] = total(other);
    outputBuffer[5] = channel.rank();
}
