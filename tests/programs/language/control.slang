// Leaving loops, switches and scopes, with what is deferred on the way out.
// input: 2
// expect: 1 0 2 1 3 9 8 7 5 12 30 3 0 1 2 6 4 25

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

static int written = 0;
void put(int value) { outputBuffer[written++] = value; }

int guarded(int n)
{
    defer put(9);
    for (int i = 0; i < 5; i++)
    {
        defer put(i + 1);
        if (i == 0)
            continue;
        put(i - 1);
        if (i == n)
            return 8;
    }
    return 0;
}

#define ARM(n) if (x == n) return n * n; else
#define ARMS(n) ARM(n) ARM(n + 10) ARM(n + 20) ARM(n + 30) ARM(n + 40)
int chain(int x) { ARMS(1) ARMS(2) ARMS(3) ARMS(4) ARMS(5) ARMS(6) return -1; }

[numthreads(1, 1, 1)]
void computeMain()
{
    int two = inputBuffer[0];
    put(guarded(two));

    int found = 0;
search:
    for (int i = 0; ; i++)
        while (true)
        {
            found = i + 5;
            if (i == two)
                break search;
            break;
        }
    put(found);

    int turns = 0;
    do { if (++turns < 5) continue; } while (turns < 5);
    put(turns);

    switch (two)
    {
    case 1:
        int carried = 1;
    case 2:
        carried = 12;
    case 3:
        put(carried);
        break;
    default:
        put(-1);
    }

    Optional<int> some = 30, nothing = none;
    if (let value = nothing) put(-1);
    else if (let value = some) put(value);
    put(nothing == none ? 3 : -1);

    $for (k in Range(3)) put(k);

    Conditional<int, true> present = 6;
    Conditional<int, false> absent = 6;
    put(present.get().value);
    put(absent.get().hasValue ? -1 : 4);
    put(chain(two + 3));
}
