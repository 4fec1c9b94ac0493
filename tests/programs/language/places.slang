// Properties, subscripts and arguments that are located once and written back.
// input: 1
// expect: 14 1 20 3 9 2 11 21 3 2 7 5 3 6 2 8

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

static int written = 0;
void put(int value) { outputBuffer[written++] = value; }

struct Cell
{
    int2 stored;
    int grid[4];
    property int2 doubled { get { return stored * 2; } set(both) { stored = both / 2; } }
    property int first { ref { return grid[0]; } }
    __subscript(int row, int column) -> int { get { return grid[2 * row + column]; } set { grid[2 * row + column] = newValue; } }
    [mutating] void bump() { stored++; }
}

static int shared = 1;
void add(inout int a, inout int b) { a += 10; b += 20; }
void peek(inout int x) { x = 3; put(shared + 1); }
int count(int values[]) { return values.getCount(); }
extension int { [mutating] void triple() { this *= 3; } }

[numthreads(1, 1, 1)]
void computeMain()
{
    int one = inputBuffer[0];
    Cell cell = {};
    cell.doubled.y = 14;
    put(cell.doubled.y);
    int at = 0;
    cell[at++, one] += 20;
    put(at);
    put(cell.grid[1]);
    cell.first += 3;
    put(cell[0, 0]);
    cell.bump();
    put(cell.stored.x + cell.stored.y);

    peek(shared);
    int x = one, y = one;
    add(x, y);
    put(x); put(y); put(shared);

    var pair = makeTuple(one, 2.0, 7u);
    pair._1_0 = makeTuple(2.0, 5);
    put(int(pair._1)); put(pair._2); put(pair._0);

    int three[3] = { 1, 2, 3 };
    put(count(three));
    three[one].triple();
    put(three[1]);
    put(concat(pair, makeTuple(2))._3);
    int4 v = int4(5, 6, 7, 8);
    v.wzyx.yx[one] += 0;
    put(v.w);
}
