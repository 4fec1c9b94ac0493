// A number whose type is known only at run time has no built-in operators.

interface ICounter { associatedtype Count : __BuiltinIntegerType; Count count(); }
struct Short : ICounter { typealias Count = int16_t; int16_t count() { return 1; } }
struct Long : ICounter { typealias Count = int64_t; int64_t count() { return 2; } }

RWStructuredBuffer<int> data;

int known(ICounter counter) { return (counter.count() + counter.count()).toInt(); }

[numthreads(1, 1, 1)]
void main()
{
    ICounter counter = Short();
    if (data[0] > 0)
        counter = Long();
    let count = counter.count();
    data[1] = known(Long()) + count.add(count).toInt();
    data[2] = (count + count).toInt(); // error: call a method
}
