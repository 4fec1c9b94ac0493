RWStructuredBuffer<int> output;
struct Named { String name; };

int guarded()
{
    Optional<int> nothing = none;
    bool isThere = nothing.hasValue;
    isThere = isThere && output[2] > 0;
    return isThere ? nothing.value : 0;
}

[numthreads(1, 1, 1)]
void main()
{
    Optional<int> nothing = none;
    output[0] = nothing.value + guarded(); // error: always `none`
    Named named = { "a" };
    output[1] = reinterpret<int>(named); // error: a string has no bytes
}
