module units;

namespace audio.units
{
    public static const int decibel = 10;
}
