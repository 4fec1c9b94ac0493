// Imports, included parts, namespaces, and constants and types that another module supplies.
// expect: 3 10 5 7 2

import parts.sound_kit;

using audio;

RWStructuredBuffer<int> outputBuffer;

export static const int channels = 5;
struct Loud : IFilter { static int gain() { return 7; } }
export struct Filter : IFilter = Loud;

// The imported module has an internal function of this name.
int helper() { return 2; }

[numthreads(1, 1, 1)]
void computeMain()
{
    outputBuffer[0] = mix();
    outputBuffer[1] = audio::units::decibel;
    outputBuffer[2] = channelCount();
    outputBuffer[3] = filtered();
    outputBuffer[4] = helper();
}
