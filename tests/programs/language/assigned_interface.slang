// A variable that is assigned in branches still says which type a generic struct holds.
// input: 1
// expect: 14 2

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

interface IGain { int gain(); }
struct Quiet : IGain { int gain() { return 1; } }
struct Loud : IGain { int gain() { return 7; } }

struct Stereo<T> { T left; T right; }
Stereo<T> doubled<T : IGain>(T channel) { return { channel, channel }; }
int total<T : IGain>(Stereo<T> pair) { return pair.left.gain() + pair.right.gain(); }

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
}
