interface IShape { float area(); float scaled() { return 2 * area(); } }
interface IList { associatedtype Item : IShape; }
struct Empty : IShape {} // error: it needs `float area()`
struct Changing : IShape
{
    float side;
    [mutating] float area() { return side++; } // error: does not conform to `IShape`
}
struct Replacing : IShape
{
    float area() { return 1; }
    float scaled() { return 3; } // error: mark it `override`
}
struct Ints : IList { typealias Item = int; } // error: it needs `Item`
struct Box<T : IShape> { T shape; }
struct Sized<let N : float> {} // error: needs an integer, `bool` or enum type
T make<T>() { return T(); }

// Reported once, here, however often it is used.
float perimeter<T : IShape>(T shape) { return shape.length(); } // error: `T` has no member `length`

void use(Replacing shape, IShape any)
{
    perimeter(shape);
    perimeter(any);
    perimeter(1); // error: `int` does not conform to `IShape`
    Box<int> box; // error: `int` does not conform to `IShape`
    Box<Replacing, 2> extra; // error: takes 1 generic argument(s), not 2
    make(); // error: do not say what `T` is
    bool never = shape is Empty; // error: is never a
}

T half_of<T : __BuiltinIntegerType>(T x) { return x * 0.5; } // error: cannot be applied to `T` and `float`
bool below<T : __BuiltinIntegerType>(T x, int n) { return x < n; } // error: cannot be applied to `T` and `int`

interface IStore { associatedtype Key; Key first(); int find(Key key); }
int mixed(IStore store, IStore other)
{
    let key = store.first();
    store = other;
    return store.find(key); // error: Key
}
