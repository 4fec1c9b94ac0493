// These are errors only in code that an entry point reaches.
RWStructuredBuffer<float> results;
ByteAddressBuffer bytes;
interface IUnknown { float get(); }
StructuredBuffer<IUnknown> unknowns;

float declared(); // error: declared but never defined
float partial(float x) { if (x > 0) return x; } // error: without returning a value
float again(float x) { return again(x); } // error: calls itself
void drop() { discard; }
int share<let Parts : int>(int whole) { return whole / Parts; } // error: divides an integer by zero
void keep<T>(T anything) {}
float positive<let N : int>() { static_assert(N > 0, "N is positive"); return N; } // error: N is positive

[numthreads(1, 1, 1)]
void main() // error: cannot be used in the compute stage
{
    results[0] = declared() + partial(results[1]) + again(1) + positive<1>() + positive<0>();
    results[1] = unknowns[0].get(); // error: no type is known
    results[2] = bit_cast<float>(1ull); // error: two types of one size
    results[3] = share<0>(int(results[3]));
    results[4] = bytes.LoadAligned<float>(0, uint(results[4])); // error: a constant power of two
    keep(drop()); // error: cannot be `void`
}
