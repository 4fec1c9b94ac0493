struct Node
{
    int value;
    Node* next;
}

struct Mixed
{
    bool isOn;
    half weight;
    double offset;
    int8_t small;
    row_major float2x3 byRows;
    column_major float2x3 byColumns;
}

struct Material
{
    float scale;
    StructuredBuffer<int> tables[2];
    ConstantBuffer<Mixed> mixed;
}

RWStructuredBuffer<int> results;
ParameterBlock<Material> material;
StructuredBuffer<int> pages[];
uniform Node* list;
uniform int* middle;
[vk::constant_id(0)] const int bias = 7;

static int calls = 10;

[noinline] int count()
{
    return calls++;
}

[numthreads(3, 2, 2)]
void main(uint3 id : SV_DispatchThreadID, uint3 group : SV_GroupID, uint index : SV_GroupIndex, uniform int base)
{
    results[(id.z * 4 + id.y) * 6 + id.x] += base + 1000 * (group.x + 2 * group.y) + 100 * count() + count() + index;
}

int lookUp(Material from, uint table, uint index)
{
    return from.tables[table][index];
}

[numthreads(4, 1, 1)]
void parameters(int id : SV_DispatchThreadID)
{
    Mixed mixed = material.mixed;
    int sum = 0;
    for (Node* node = list + id % 2; node != nullptr; node = node->next)
        sum += node->value;
    results[id] = lookUp(material, id % 2, id / 2) * int(material.scale);
    results[4 + id] = mixed.isOn ? int(mixed.weight * 2 + mixed.offset) + mixed.small + bias : 0;
    results[8 + id] = int(material.mixed.byRows[id % 2][2] + 100 * material.mixed.byColumns[id % 2][2]);
    results[12 + id] = pages[id][1];
    results[16 + id] = sum + middle[id - 2];
}
