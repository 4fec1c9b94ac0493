RWStructuredBuffer<int> values : register(u0);

int classify(int x)
{
    if (x < 0)
    {
        return -1;
    }
    else if (x == 0 || x == 7)
    {
        return 0;
    }
    else if (x < 100 && (x & 1) == 0)
    {
        return 1;
    }
    switch (x)
    {
    case 101:
    case 103:
        x *= 2;
    case 105:
        return x;
    default:
    {
        int rest = x - 100;
        return rest > 50 ? rest : -rest;
    }
    }
}

bool bump(inout int counter)
{
    return ++counter > 3;
}

[numthreads(4, 1, 1)]
void computeMain(uint3 id : SV_DispatchThreadID)
{
    int sum = 0;
    for (int i = 0; i < values[0]; i++)
    {
        if (values[i] == 0)
        {
            continue;
        }
        sum += classify(values[i]);
    }
    [loop] for (int i_1 = 8; i_1 > 0; i_1 -= 2)
    {
        values[id.x * 8u + uint(i_1)] += sum;
    }
    int steps = 0;
    while (sum > 1)
    {
        sum /= 2;
        if (sum == 5 && bump(steps))
        {
            break;
        }
    }
    do
    {
        steps++;
    } while (values[steps] != 0);
    values[steps++] = sum;
    values[id.x] = steps;
}
