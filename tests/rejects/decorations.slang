// Attributes and modifiers that would otherwise be ignored without a word.
[unroll] void looping() {} // error: `[unroll]` does not belong on a function
[Flags] struct Plain {} // error: does not belong on a struct
[ForceInline(1)] void inlined() {} // error: takes at most 0 argument(s)
[deprecated] void old() {} // error: takes at least 1 argument(s)
[deprecated(1)] void older() {} // error: expected a string
[numthreds(1, 1, 1)] void misspelt() {} // warning: did you mean `numthreads`?

[__AttributeUsage(_AttributeTargets.Var)] struct RangeAttribute { int low; int high = 1; }
[__AttributeUsage(9)] struct OddAttribute {} // error: expected a case of `_AttributeTargets`
[Range(0)] float fine;
[Range(0)] struct Ranged {} // error: does not belong on a struct
[Range] float bare; // error: takes at least 1 argument(s)
[Range("low")] float worded; // error: expected `int`, found `String`

static uniform int both; // error: `uniform` cannot follow `static`
static struct Kept {}; // error: `static` does not belong on a struct
struct Fields
{
    groupshared int shared; // error: does not belong on a field
    public int open; // error: unless its struct is
    static int narrow : 3; // error: cannot have a width in bits
    override void lone() {} // error: no interface of its type has it
}
void directions(inout out int a) {} // error: `out` cannot follow `inout`

void statements(int n)
{
    [branch] for (int i = 0; i < n; i++) {} // error: does not belong on a loop
    [unroll] if (n > 0) {} // error: does not belong on an `if`
    uniform int local; // error: does not belong on a local variable
}

[shader("vertex")] [shader("compute")] void twice() {} // warning: given twice
[deprecated("use `fine`")] static const int stale = 1;
shared int effect; // warning: `shared` has no effect
layout(std430) cbuffer Packed { float weight; } // warning: `layout(std430)` has no effect
layout(binding = 1, bound = 2) Texture2D misspeltLayout; // warning: `layout(bound)` has no effect

void unheeded(int n)
{
    [[vk::binding(1)]] int local = 0; // warning: has no effect on a local variable
    local = stale; // warning: `stale` is deprecated
    [fastopt] for (int i = 0; i < n; i++) {} // warning: `[fastopt]` has no effect
    [unroll] [loop] for (int i = 0; i < n; i++) {} // warning: replaces the hint before it
}
