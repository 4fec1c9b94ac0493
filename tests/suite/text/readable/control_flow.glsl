#version 450
#extension GL_EXT_control_flow_attributes : require

layout(local_size_x = 4) in;

layout(binding = 0, std430) buffer values_block
{
    int values[];
};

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

void main()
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
    [[dont_unroll]] for (int i = 8; i > 0; i -= 2)
    {
        values[gl_GlobalInvocationID.x * 8u + uint(i)] += sum;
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
    values[gl_GlobalInvocationID.x] = steps;
}
