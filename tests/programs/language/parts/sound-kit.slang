module sound_kit;

__exported import units;
__include mixer;

public interface IFilter { static int gain(); }

extern static const int channels = 2;
extern struct Filter : IFilter;

int helper() { return 3; }

namespace audio
{
    public int channelCount() { return channels; }
    public int filtered() { return Filter.gain(); }
}
