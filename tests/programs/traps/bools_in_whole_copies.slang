// A struct with a `bool` keeps its value where it goes from a buffer straight into another struct.
// given: 1 5
// stride: 8
// expect: 1 5 7

struct Switch { bool isOn; int level; };
struct Panel { Switch first; int size; };

StructuredBuffer<Switch> given;
RWStructuredBuffer<int> outputBuffer;
groupshared Panel panels[2];

[numthreads(1, 1, 1)]
void computeMain(uint index : SV_GroupIndex)
{
    panels[index] = { given[index], 7 };
    outputBuffer[0] = panels[0].first.isOn;
    outputBuffer[1] = panels[0].first.level;
    outputBuffer[2] = panels[0].size;
}
