// An error goes to the nearest `catch` of its type, or to the caller, and deferred statements run on its way.
// input: 1 2 3
// expect: 4 -1 -72 21 -3 30 -1 3 7 -2

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

enum Simple { Odd = 1, Other }
struct Detailed { int code; float2 place; }

int half_(int n) throws Simple
{
    if (n % 2 == 1)
        throw Simple.Odd;
    return n / 2;
}

void small(int n, inout int log) throws Detailed
{
    defer log = log * 10 + 1;
    log = 2;
    if (n > 2)
        throw Detailed(70 + n - 1, float2(n));
    log = 5;
}

int quadrupled(int n) throws Simple { return 4 * try half_(2 * n) + try half_(n - 1); }

int caught(int n, inout int log)
{
    do
    {
        try small(n, log);
        return try quadrupled(n);
    }
    catch (error: Simple) { return -int(error); }
    catch (error: Detailed) { return -error.code; }
}

int handedOn(int n)
{
    do { return try half_(n); }
    catch (error: Simple) { throw Detailed(3, float2(0)); }
    catch { return -3; }
}

interface ISource { int next(int n) throws Simple; }
struct Halving : ISource { int next(int n) throws Simple { return 30 * try half_(n); } }
struct Sure : ISource { int next(int n) { return n; } }

int read(int kind, int n)
{
    ISource source = Halving();
    if (kind == 2)
        source = Sure();
    do { return try source.next(n); } catch { return -1; }
}

struct Even
{
    int value;
    __init(int n) throws Simple { value = 2 * try half_(n); }
}

[numthreads(1, 1, 1)]
void computeMain()
{
    int one = inputBuffer[0], two = inputBuffer[1], three = inputBuffer[2], log = 0;
    outputBuffer[0] = caught(one, log);
    outputBuffer[1] = caught(two, log);
    outputBuffer[2] = caught(three, log);
    outputBuffer[3] = log;
    outputBuffer[4] = handedOn(one);
    outputBuffer[5] = read(one, two);
    outputBuffer[6] = read(one, three);
    outputBuffer[7] = read(two, three);
    for (int i = 0; i < 6; i++)
    {
        do { outputBuffer[8] += i > 0 && try half_(i) > 1 ? 5 : 1; }
        catch { continue; }
    }
    do { outputBuffer[9] = (try Even(two)).value + (try Even(three)).value; } catch { outputBuffer[9] = -2; }
}
