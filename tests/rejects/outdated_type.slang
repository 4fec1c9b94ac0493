// Once a variable is assigned again, nothing says which type was taken from it before.

interface IGain { int gain(); }
struct Quiet : IGain { int gain() { return 1; } }
struct Loud : IGain { int gain() { return 7; } }

struct Stereo<T> { T left; T right; }
Stereo<T> doubled<T : IGain>(T channel) { return { channel, channel }; }
int total<T : IGain>(Stereo<T> pair) { return pair.left.gain() + pair.right.gain(); }

RWStructuredBuffer<int> data;

[numthreads(1, 1, 1)]
void main()
{
    IGain channel = Quiet();
    let pair = doubled(channel);
    channel = Loud();
    data[0] = total(pair); // error: no value here says which type
}
