// Requests that could only be dropped or misread, even in code that nothing calls.

[format("rgb7")] RWTexture2D<float4> image; // error: not an image format

[RemovedSince(2018, "use `next`")] void old() {}
[RemovedSince(2026, "use `next`")] void later() {}

interface ISized { static const int size; }
struct Half : ISized { static const float size = 0.5; } // error: size

void choose()
{
    old(); // error: use `next`
    later();
    __target_switch
    {
    case spriv: return; // error: neither a target nor a capability
    case spirv: case cuda: case llvm: return;
    }
}
