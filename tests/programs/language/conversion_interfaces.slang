// Conformances may differ in nothing but a result's type, and an extension of `Optional` sees its parts.
// input: 3
// expect: 6 4 3 9

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

interface IConvert<T> { T convert(); }
extension int : IConvert<uint> { uint convert() { return this * 2; } }
extension int : IConvert<float> { float convert() { return this + 1.5; } }

To converted<To, From : IConvert<To>>(From value) { return value.convert(); }

extension<T> Optional<T> { T orElse(T other) { return hasValue ? value : other; } }

[numthreads(1, 1, 1)]
void computeMain()
{
    outputBuffer[0] = converted<uint, int>(inputBuffer[0]);
    outputBuffer[1] = int(converted<float, int>(inputBuffer[0]));

    Optional<int> some = inputBuffer[0], nothing = none;
    outputBuffer[2] = some.orElse(9);
    outputBuffer[3] = nothing.orElse(9);
}
