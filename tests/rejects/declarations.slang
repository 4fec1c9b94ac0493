interface IShape
{
    float area(out int steps);
    void grow();
    static const int sides;
    int measure<T : IInteger>(T unit);
}
struct Wrong : IShape
{
    float area(int steps) { return 1; } // error: it needs `float area(out int steps)`
    int grow() { return 1; } // error: it needs `void grow()`
    static int sides = 3; // error: it needs `sides`
    int measure<T : IFloat>(T unit) { return 1; } // error: it needs `int measure<T>(T unit)`
}
interface IOdd
{
    static const float weight; // error: cannot be a floating-point number
    __init() {} // error: no default body for a constructor
    typealias Number = int; // error: cannot be declared inside an interface
    private void hidden(); // error: cannot be `private`
}
extension IShape {} // error: an interface cannot be extended
extension<T> Wrong {} // error: does not say what `T` is
extension<T> T {} // error: needs a constraint
void constrained<T>() where int : IShape {} // error: does not depend on a generic parameter

enum Two : int, uint { A } // error: takes one integer type
void written(out int a = 1) { a = 2; } // error: takes no default
void ordered(int a = 1, int b) {} // error: needs a default too
struct Setter { property int p { set(float v) {} } } // error: the new value is a `int`, not a `float`

struct Open { int count; int items[]; }
struct Around { Open open; int after; } // error: only a struct's last field
void byValue(Open open) {} // error: cannot be passed by value
StructuredBuffer<Open> opens; // error: has no fixed size
static int grid[2][]; // error: so an array cannot hold it
struct Textured { Texture2D texture; }
Optional<Textured> maybe; // error: cannot be optional
static Textured kept; // error: holds a resource
Texture2D<bool> mask; // error: is no number

int one() { return 1; }
static const int called = one(); // error: leave out `const`
static const int endless = 1 / 0; // error: divides an integer by zero
uniform int preset = 1; // error: the host sets it
[vk::constant_id(0)] static const int special = 1; // error: cannot be `static`
