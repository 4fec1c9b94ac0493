// Values, types, addresses, ids, enumerants and literals as the operands of `spirv_asm`.
// targets: spirv
// input: 5 -3
// expect: 21 25 3 7 12 9 1 2 5 40 3 6

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

T square<T : __BuiltinFloatingPointType>(T x)
{
    return spirv_asm { OpFMul $$T result $x $x };
}

int lane<let N : int>(int4 v)
{
    return spirv_asm { result : $$int = OpCompositeExtract $v !N };
}

void twice(inout int x)
{
    spirv_asm {
        %old : $$int = OpLoad &x;
        %new : $$int = OpIAdd %old %old;
        OpStore &x %new;
    };
}

[numthreads(1, 1, 1)]
void computeMain()
{
    int five = inputBuffer[0];
    outputBuffer[0] = 1 + spirv_asm {
        %ten : $$int = OpIMul $five $(2);
        result : $$int = OpIAdd %ten %ten
    };
    outputBuffer[1] = int(square(float(five)));
    outputBuffer[2] = spirv_asm { result : $$int = OpExtInst glsl450 SAbs $inputBuffer[1] };
    outputBuffer[3] = lane<2>(int4(five) + int4(0, 1, 2, 3));

    int2 pair = int2(five + 1, 0);
    twice(pair.x);
    outputBuffer[4] = pair.x;

    outputBuffer[5] = 4;
    spirv_asm { %before : $$int = OpAtomicIAdd &outputBuffer[5] Device None $five };

    int2 first = spirv_asm { __truncate $$int2 result __sampledType(int2) $(int4(1, 2, 3, 4)) };
    outputBuffer[6] = first.x;
    outputBuffer[7] = first.y;
    outputBuffer[8] = five + int(spirv_asm { result : $$uint = OpLoad builtin(LocalInvocationIndex : uint) });
    outputBuffer[9] = int(16 * spirv_asm { result : $$float = OpConstant 2.5 });
    outputBuffer[10] = spirv_asm {
        OpName %three "three";
        %pair = OpTypeStruct $$int $$int;
        %three : $$int = OpConstant 3;
        %both : %pair = OpCompositeConstruct $five %three;
        result : $$int = OpCompositeExtract %both 1
    };
    outputBuffer[11] = spirv_asm { result : $$int = OpConstant MemorySemanticsAcquire | MemorySemanticsRelease };
}
