[require(spvShaderClockKRH)] void misspelled() {} // error: did you mean `spvShaderClockKHR`?
[require(hlsl, spvMinLod)] void impossible() {} // error: no target has all of these

[require(sm_5_0)] void older() {}
[require(sm_6_0)] void newer() { older(); }
void inferred() { newer(); }
[require(hlsl, sm_5_0)] void tooOld() { inferred(); } // error: uses `newer`, which needs `sm_6_0` on the hlsl target

[require(hlsl)] void direct3d() {}
[require(spirv)] void vulkan() {}
[require(hlsl)] [require(spirv)] void both() { direct3d(); } // error: which cannot be used on the spirv target
[require(hlsl)] [require(spirv)] void switched()
{
    __target_switch
    {
    case hlsl: direct3d(); break;
    default: vulkan(); break;
    }
}

[require(fragment)] void drawing() {}
[require(vertex)] void placing() { drawing(); } // error: which cannot be used in the vertex stage
[require(raytracing)] void tracing() {}
[require(anyhit)] void hitting() { tracing(); }

[require(hlsl, sm_5_0)]
struct Outer
{
    void inherits() { newer(); } // error: needs `sm_6_0`
    [require(hlsl, sm_6_0)] void adds() { newer(); }
};

[require(sm_5_0)] interface IOld {}
[require(sm_4_0)] struct Less : IOld {};
[require(sm_6_0)] struct More : IOld {}; // error: does not fit that of `IOld`: it needs
[require(hlsl, sm_5_0)] struct Fewer : IOld {}; // error: only one of them is for the spirv target
