// Transcendental functions.
#include "parameters.slang"

StructuredBuffer<float> source;
RWStructuredBuffer<float> result;

[numthreads(64, 1, 1)]
void computeMain(uint id : SV_DispatchThreadID)
{
    float x = source[id];
    float sum = 0.0;
    for (uint octave = 1; octave <= settings.steps; octave++)
    {
        float phase = x * octave;
        sum += sin(3.0 * phase) * exp(-phase) + cos(phase) * log(1.0 + phase) + pow(x + 0.5, 0.3 * octave);
    }
    result[id] = sum;
}
