// A number whose type only an interface value knows has no built-in operators.

interface ICounter { associatedtype Count : __BuiltinIntegerType; Count count(); }

int twice(ICounter counter)
{
    let count = counter.count();
    let sum = count + count; // error: `+` cannot be applied
    let opposite = -count; // error: `-` cannot be applied
    return count.add(count).toInt();
}
