// Sizes come from the host, so that no compiler can fold them.
struct Settings
{
    uint width;
    uint steps;
}

ConstantBuffer<Settings> settings;
