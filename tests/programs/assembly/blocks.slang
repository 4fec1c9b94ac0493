// A block may branch, and the code around it goes on from where it ends.
// targets: spirv
// input: 4 -4 0
// expect: 8 4 0 12

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

[numthreads(1, 1, 1)]
void computeMain(uint3 thread : SV_DispatchThreadID)
{
    int sum = int(thread.x + spirv_asm { result : $$uint3 = OpLoad builtin(GlobalInvocationId : uint3) }.y);
    for (int i = 0; i < 3; i++)
    {
        int x = inputBuffer[i];
        int y = spirv_asm {
            OpSelectionMerge %end None;
            OpBranchConditional $(x > 0) %positive %other;
            %positive = OpLabel;
            %doubled : $$int = OpIAdd $x $x;
            OpBranch %end;
            %other = OpLabel;
            %negated : $$int = OpSNegate $x;
            OpBranch %end;
            %end = OpLabel;
            result : $$int = OpPhi %doubled %positive %negated %other
        };
        outputBuffer[i] = y;
        sum += y;
    }
    outputBuffer[3] = sum;
}
