struct Late<each T, U> {} // error: packs come last
struct Two<each A, each B> {}
Two<int, int, int> uneven; // error: cannot be shared out
void plain<T>(expand each T values) {} // error: `each` takes a pack or a tuple
void changed<each T>(inout T values) {} // error: cannot be `out` or `inout`
void floats<each T : IFloat>(T values) {}
void pair<each T>(T values) where countof(T) == 2 {}
void some<each T>(T values) where nonempty(T) {}
void one(int value) {}

void uses<each T>(T values)
{
    T local; // error: `T` is a pack
    each values; // error: `each` belongs inside an `expand`
    expand one(1); // error: `expand` needs a pack
    one(values); // error: not `expand each T`
    floats(values); // error: `each T` does not conform to `IFloat`
    floats(1.0, true); // error: `bool` does not conform to `IFloat`
    pair(1); // error: `1` is not the same as `2`
    some(values); // error: at least one element
    some(1, values);
    let two = makeTuple(1, 2);
    expand one(each two + each makeTuple(1)); // error: must be of one length
    __first(makeTuple()); // error: this pack is empty
}
