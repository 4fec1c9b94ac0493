// Each way out of a scope runs just the deferred statements that it has passed, last first, and then goes on.
// input: 2
// expect: 1 10  2 1 20  3 2 1 30  5 7  0 1 11 2 12 99  4 5 6  1 2 2 8  9 3

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

static int written = 0;
void put(int value) { outputBuffer[written++] = value; }

int staged(int n)
{
    defer put(1);
    if (n == 0)
        return 10;
    let second = n > 9 ? 0 : 2;
    defer put(second);
    if (n == 1)
        return 20;
    defer put(3);
    return 30;
}

// The result is worked out before the deferred statement changes the variable.
int before(inout int x)
{
    defer x += 2;
    return x;
}

void looped(int n)
{
    defer put(99);
    for (int i = 0; i < 5; i++)
    {
        put(i);
        if (i == 0)
            continue;
        defer put(10 + i);
        if (i < n)
            continue;
        if (i == n)
            break;
        return;
    }
}

void nested(int n)
{
    outer: for (int i = 0; i < 3; i++)
    {
        defer put(6);
        do
        {
            defer
            {
                defer put(5);
                put(4);
            }
            if (i + 2 == n)
                break outer;
        } while (true);
    }
}

struct Counted
{
    int value;
    __init(int n)
    {
        value = n;
        defer value *= 4;
        if (n == 2)
            return;
        value = 0;
    }
}

[numthreads(1, 1, 1)]
void computeMain()
{
    let two = inputBuffer[0];
    for (int n = 0; n <= two; n++)
        put(staged(n));
    int x = two + 3;
    put(before(x));
    put(x);
    looped(two);
    nested(two);
    int i = 0;
    do
    {
        defer put(i);
        if (++i < two)
            continue;
        put(i);
    } while (i < two);
    put(Counted(two).value);
    switch (two)
    {
    case 2:
        defer put(9);
        if (x == 7)
            break;
    default:
        put(-1);
    }
    put(3);
}
