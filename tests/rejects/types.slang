enum Color { Red, Green }
struct Node { Node next; } // error: contains itself
struct Pair { int a; int b; }
struct Bits { float real : 3; } // error: a bit-field has an integer type
struct Wide { int whole : 33; } // error: has 0 to 32 bits
StructuredBuffer<Texture2D> textures; // error: holds a resource
const float scale = 2; // error: must be `static const`
groupshared int counter = 0; // error: takes no initial value
void two(int a, float b) {}
void two(float a, int b) {}
void fill(out float x) { x = 0; }

void convert(float4 wide, int n, double precise_)
{
    float3 narrow = wide; // error: expected `float3`, found `float4`
    Color color = n; // error: expected `Color`, found `int`
    float4 few = float4(1, 2, 3); // error: has 4 component(s), but 3 are given
    Pair pair = { 1, 2, 3 }; // error: too many values
    int row[n]; // error: expected a constant integer
    int cells[2] = { 1, 2 };
    cells[2] = 0; // error: index 2 is out of range
    if (wide > 0) {} // error: a condition is one `bool`
    n = wide.x | 1; // error: `|` cannot be applied to `float` and `int`
    two(1, 1); // error: is ambiguous
    two(pair, 1); // error: no overload of `two` takes `(Pair, int)`
    fill(precise_); // error: argument 1 must be `float`, not `double`
    n = wide.x; // warning: may lose information
    float unset;
    n = int(unset); // warning: read before it has a value
}
