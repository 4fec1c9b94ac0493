// A field may have the name of a type that its struct holds.
// input: 3 4
// expect: 34

struct Light
{
    int power;
};

typedef Light Lamp;

struct Scene
{
    Lamp Light;
    Lamp others[2];
};

StructuredBuffer<int> inputBuffer;
RWStructuredBuffer<int> outputBuffer;

[noinline]
int total(Scene scene, int index)
{
    return 10 * scene.Light.power + scene.others[index].power;
}

[numthreads(1, 1, 1)]
void computeMain()
{
    Scene scene = { { inputBuffer[0] }, { { 0 }, { inputBuffer[1] } } };
    outputBuffer[0] = total(scene, inputBuffer[1] - inputBuffer[0]);
}
