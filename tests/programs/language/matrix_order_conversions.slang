// A matrix's order is part of its type, and values convert freely between the orders.
// expect: 2 3 12 5 2 7 9 1 2 2 21 3 40 2 6 3 2 8

typedef row_major float2x2 Rows;

struct Box<T> { T held; }

interface ICorner { float corner(); }

extension float2x2 : ICorner
{
    float corner() { return this[0][1]; }
    [mutating] void bump() { this[0][1] += 5; }
    property float lower { get { return this[1][0]; } set { this[1][0] = newValue; } }
}

float cornerOf<T : ICorner>(T value) { return value.corner(); }
void raise(inout float2x2 m) { m[0][1] += 10; }
void raiseLast(inout float2x2 list[20]) { list[19][0][1] += 1; }
float lastOf(float2x2 list[]) { return list[list.getCount() - 1][1][0]; }
int which(float2x2 m) { return 1; }
int which(Rows m) { return 2; }
T first<T>(T a, T b) { return a; }
float generalCorner<let L : int>(matrix<float, 2, 2, L> a, matrix<float, 2, 2, L> b) { return a[0][1] * b[1][0]; }
float2x2 operator%(float2x2 a, float2x2 b) { return 8; }

RWStructuredBuffer<int> outputBuffer;

[numthreads(1, 1, 1)]
void computeMain()
{
    Rows rows = float2x2(1, 2, 3, 4) + outputBuffer[17];
    float2x2 columns = rows;
    outputBuffer[0] = int(columns[0][1]);
    outputBuffer[1] = int(transpose(rows)[0][1]);
    Rows changed = rows;
    raise(changed);
    outputBuffer[2] = int(changed[0][1]);
    outputBuffer[3] = int((rows + transpose(columns))[0][1]);
    outputBuffer[4] = int(cornerOf(rows));
    changed = rows;
    changed.bump();
    changed.lower = 9;
    outputBuffer[5] = int(changed.corner());
    outputBuffer[6] = int(changed.lower);
    outputBuffer[7] = which(columns);
    outputBuffer[8] = which(rows);
    outputBuffer[9] = int(first(rows, columns)[0][1]);

    Rows list[20];
    for (int i = 0; i < 20; i++)
        list[i] = float2x2(0, i + 1, 3, 0);
    raiseLast(list);
    outputBuffer[10] = int(list[19][0][1]);
    outputBuffer[11] = int(lastOf(list));

    Box<Rows> box = { rows * 20 };
    Box<float2x2> other = box;
    outputBuffer[12] = int(other.held[0][1]);
    Optional<Tuple<Rows, int>> maybe = makeTuple(columns, 1);
    outputBuffer[13] = int(maybe.value._0[0][1]);
    outputBuffer[14] = int(generalCorner(rows, columns));
    row_major int2x2 whole = int2x2(columns);
    int2x2 again = whole * int2x2(0, 0, 1, 1);
    outputBuffer[15] = again[1][0];
    ICorner erased = rows;
    outputBuffer[16] = int(erased.corner());
    outputBuffer[17] = int((rows % rows)[0][0]);
}
