cbuffer Frame { float time; }
uniform int count;
StructuredBuffer<int> readOnly;
void set(out int x) { x = 1; }

struct Counter
{
    int value;
    property int twice { get { return 2 * value; } }
    [mutating] void bump() { value++; }
    void reset() { value = 0; } // error: mark it `[mutating]`
}

int write(const Counter fixed, Counter free, float3 v)
{
    time = 1; // error: a constant buffer is read-only
    count++; // error: `count` is a shader parameter
    readOnly[0] = 1; // error: is read-only
    fixed.bump(); // error: `fixed` is constant
    free.twice = 2; // error: has no `set`
    v.xx = 1; // error: repeats a component
    set(3); // error: it is a temporary value
    break; // error: inside a loop or a switch
    switch (count) { case 1: case 1: break; } // error: already handled
    defer return 1; // error: cannot return
    return; // error: must return a value
}
