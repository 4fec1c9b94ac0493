// GLSL's built-in variables, shared memory and atomics.
// groups: 2
// expect: 3 2 1 0 7 6 5 4  8  2 4  1 1 5 5 9 9 13 13  -1 -6 3 2
#version 450
precision highp int;

RWStructuredBuffer<int> outputBuffer;
shared uint seen[4];

uint place() { return gl_WorkGroupID.x * gl_WorkGroupSize.x + gl_LocalInvocationIndex; }

layout(local_size_x = 4) in;
void computeMain()
{
    seen[gl_LocalInvocationID.x] = gl_GlobalInvocationID.x;
    barrier();
    outputBuffer[place()] = int(seen[3 - gl_LocalInvocationID.x]);
    atomicAdd(outputBuffer[8], 1);
    outputBuffer[11 + place()] = int(seen[gl_LocalInvocationIndex] + seen[gl_LocalInvocationIndex ^ 1]);
    if (place() == 3)
    {
        outputBuffer[9] = int(gl_WorkGroupID.x) + 2;
        outputBuffer[10] = int(gl_WorkGroupSize.x);
        int high, low;
        imulExtended(-2, int(place()), high, low);
        outputBuffer[19] = high;
        outputBuffer[20] = low;
        outputBuffer[21] = findMSB(place() * 4);
        outputBuffer[22] = bitCount(place());
    }
}
