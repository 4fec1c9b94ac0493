// Writes through `ref` accessors arrive, and two references to one variable see each other's writes.
// input: 5
// expect: 5 6 7 7 5 10

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

struct Cell
{
    int value;
    property int changing { [mutating] ref { return value; } }
}

struct Row
{
    int items[2];
    __subscript(int index) -> int { ref { return items[index]; } }
}

struct Holder
{
    Row row;
    property Row copiedRow { get { return row; } set { row = newValue; } }
    Cell cell;
    property Cell copied { get { return cell; } set { cell = newValue; } }
}

static Cell kept;

int overwrite(__ref int first, __ref int second, int value)
{
    first = value;
    second = value + 2;
    return first;
}

int forward(__ref int first, __ref int second, int value) { return overwrite(first, second, value); }

[numthreads(1, 1, 1)]
void computeMain()
{
    int value = inputBuffer[0];
    kept.changing = value;
    outputBuffer[0] = kept.value;

    Holder holder = {};
    holder.copied.changing = value + 1;
    outputBuffer[1] = holder.cell.value;

    int2 pair = 0;
    outputBuffer[2] = overwrite(pair.x, pair.x, value);
    outputBuffer[3] = forward(pair.y, pair.y, value);
    outputBuffer[4] = forward(pair.x, pair.y, value);

    holder.copiedRow[0] = holder.copiedRow[1] = value;
    outputBuffer[5] = holder.row.items[0] + holder.row.items[1];
}
