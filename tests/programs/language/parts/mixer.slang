implementing sound_kit;

namespace audio
{
    public int mix() { return helper(); }
}
