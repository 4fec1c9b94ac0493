#ifndef ARGOT_TEXTURE_ABI
#define ARGOT_TEXTURE_ABI
namespace argot {

// These four have Vulkan's numbers.
enum class Format : uint32_t {
    R8Unorm = 9, R8Snorm = 10, R8Uint = 13, R8Sint = 14, R8Srgb = 15,
    RG8Unorm = 16, RG8Snorm = 17, RG8Uint = 20, RG8Sint = 21,
    RGBA8Unorm = 37, RGBA8Snorm = 38, RGBA8Uint = 41, RGBA8Sint = 42, RGBA8Srgb = 43,
    BGRA8Unorm = 44, BGRA8Srgb = 50,
    A2B10G10R10Unorm = 64, A2B10G10R10Uint = 68, B10G11R11Float = 122,
    R16Unorm = 70, R16Snorm = 71, R16Uint = 74, R16Sint = 75, R16Float = 76,
    RG16Unorm = 77, RG16Snorm = 78, RG16Uint = 81, RG16Sint = 82, RG16Float = 83,
    RGBA16Unorm = 91, RGBA16Snorm = 92, RGBA16Uint = 95, RGBA16Sint = 96, RGBA16Float = 97,
    R32Uint = 98, R32Sint = 99, R32Float = 100,
    RG32Uint = 101, RG32Sint = 102, RG32Float = 103,
    RGB32Uint = 104, RGB32Sint = 105, RGB32Float = 106,
    RGBA32Uint = 107, RGBA32Sint = 108, RGBA32Float = 109,
    R64Uint = 110, R64Sint = 111,
    D16Unorm = 124, D32Float = 126,
};
enum class Filter : uint32_t { Nearest, Linear };
enum class AddressMode : uint32_t { Repeat, MirroredRepeat, ClampToEdge, ClampToBorder, MirrorClampToEdge };
enum class Compare : uint32_t { Never, Less, Equal, LessOrEqual, Greater, NotEqual, GreaterOrEqual, Always };

struct Texture {
    // Without gaps: mip levels from the largest; within a level, by layer, z, y, x and sample.
    void* texels = nullptr;
    Format format = Format::RGBA8Unorm;
    uint32_t width = 1, height = 1, depth = 1;
    // A cube has six, in the order +x, -x, +y, -y, +z, -z.
    uint32_t layers = 1;
    uint32_t levels = 1, samples = 1;
};

struct Sampler {
    Filter magFilter = Filter::Linear, minFilter = Filter::Linear, mipFilter = Filter::Linear;
    AddressMode address[3] = {};
    Compare compare = Compare::Never;
    float mipBias = 0, minLod = 0, maxLod = 1000;
    float border[4] = {};
};

// What Sampler2D and its kin are.
struct TextureAndSampler {
    const Texture* texture;
    const Sampler* sampler;
};

}  // namespace argot
#endif
