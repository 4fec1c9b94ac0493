// Pointers keep their access through fields, offsets and generics; an interface constrains an inherited type.
// targets: spirv glsl cpp
// input: 5
// expect: 12 6 10

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

groupshared int cells[2];
int second<let A : Access>(Ptr<int, A, AddressSpace.GroupShared> first) { return *first * 2; }

interface IHolder { associatedtype Item; Item item(); }
interface INumberHolder : IHolder { __constraint Item : IArithmetic; }
struct Five : INumberHolder
{
    typealias Item = int;
    int item() { return inputBuffer[0]; }
}
T.Item twice<T : INumberHolder>(T holder) { return holder.item() + holder.item(); }

[numthreads(1, 1, 1)]
void computeMain()
{
    cells[1] = inputBuffer[0] + 1;
    let writable = &cells[1];
    Ptr<int, Access.Read, AddressSpace.GroupShared> readable = writable;
    outputBuffer[0] = second(writable);
    outputBuffer[1] = *readable;
    outputBuffer[2] = twice(Five());
}
