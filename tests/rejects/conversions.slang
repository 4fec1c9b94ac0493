enum Colour { Red }
enum Size { Small }
struct Made { int n; __init(int value) { n = value; } }
uniform int* writable;
uniform Ptr<int, Access.Read> readable;
uniform int count;
void takeFloat(float x) {}
void takeConstant(constexpr int n) {}

void use(Colour colour, Optional<int> maybe, float2x2 m, int n)
{
    int same = colour;
    float other = colour; // error: expected `float`, found `Colour`
    takeFloat(colour); // error: must be `float`, not `Colour`
    switch (colour) { case Size.Small: break; } // error: expected a case of type `Colour`
    same = same << 0.5; // error: `<<` cannot be applied
    Made made = {}; // error: takes 1 argument(s), not 0
    maybe.value = 1; // error: changes only as a whole
    m._m00_22; // error: has no member
    takeConstant(n); // error: is `constexpr`
    takeConstant(count + 1); // error: is `constexpr`

    Ptr<int, Access.Read> narrowed = writable;
    int* widened = readable; // error: found `Ptr<int, Read, Device>`
    readable[1] = 2; // error: allows only reading
    const int* unclear = writable; // error: cannot be a `const T*`
}
