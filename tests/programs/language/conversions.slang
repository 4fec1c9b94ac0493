// Which type an operator works in, which overload a call takes, and how numbers change shape.
// input: 7 -3
// expect: 2 3 4 1 5 1 1 0 2 1 4 2 1 0 7 7 0 4 7 1 -3 12 0 1 5 2050 2048

RWStructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

static int written = 0;
void put(int value) { outputBuffer[written++] = value; }

int kind(int x) { return 1; }
int kind(uint x) { return 2; }
int kind(float x) { return 3; }
int kind(half x) { return 4; }
int kind(int64_t x) { return 5; }
int shape(float x) { return 1; }
int shape(float3 x) { return 2; }
int widest<T : IArithmetic>(T a, T b) { return sizeof(T); }
void halve(inout uint x) { x /= 2; }

[numthreads(1, 1, 1)]
void computeMain()
{
    int a = inputBuffer[0], b = inputBuffer[1];
    put(kind(a + 1u));
    put(kind(half(a) * 2.0));
    put(kind(half(a) * 2));
    put(kind(a << 1u));
    put(kind(3000000000));
    put(kind((a > 0) + (b > 0)));
    put(kind(-2147483648));
    put(b < 1u);
    put(shape(int3(a)));
    put(shape(a));
    put(widest(int16_t(a), 1.0));

    int scaled = 5;
    halve(scaled);
    put(scaled);
    put(int(lerp(0, 2, 0.5)));
    scaled *= 0.5;
    put(scaled);

    int2x2 square = int2x2(int4(1, a, b, 4));
    put(square._m01);
    put(((int2)int4(1, a, 3, 4)).y);
    int4 padded = { 1, 2 };
    put(padded.w);
    put(((int4)square).w);
    put(a.xxx.z);
    bool2 flags = int2(a, 0);
    put(flags.x);
    put((flags ? int2(a, a) : b).y);

    int c = 1, d = 2;
    put((c < d, d > (c)) + (a) - b + (int)-c + (d) * c);
    put(1 << 32);
    put(sizeof(bool));
    put(sizeof(Odd));
    put(int(2049.00001h));
    put(int(2049.0h));
}

struct Odd { int whole; uint8_t rest; }
