// The same kernels for ISPC, each as one loop over the whole problem. They check no bounds, and their sampler knows its
// format, its filter and that its size is a power of two.

#define KERNEL(name, Source)                                                                                     \
    export void name(uniform const Source source[], uniform float result[], uniform int width, uniform int steps, \
                     uniform const unsigned int texels[], uniform int side)

KERNEL(mandelbrot, float) {
    foreach (y = 0 ... width, x = 0 ... width) {
        float cx = x * (2.5f / width) - 2.0f, cy = y * (2.5f / width) - 1.25f;
        float zx = 0, zy = 0;
        int count = 0;
        for (; count < steps; count++) {
            if (zx * zx + zy * zy > 4.0f) break;
            unmasked {
                float next = zx * zx - zy * zy + cx;
                zy = 2.0f * zx * zy + cy;
                zx = next;
            }
        }
        result[y * width + x] = count;
    }
}

KERNEL(stencil, float) {
    foreach (y = 0 ... width, x = 0 ... width) {
        float sum = 0;
        for (uniform int dy = -2; dy <= 2; dy++) {
            for (uniform int dx = -2; dx <= 2; dx++) {
                sum += source[clamp(y + dy, 0, width - 1) * width + clamp(x + dx, 0, width - 1)] * ((3 - abs(dx)) * (3 - abs(dy)));
            }
        }
        result[y * width + x] = sum / 81.0f;
    }
}

KERNEL(ripples, float) {
    foreach (id = 0 ... width * width) {
        float x = source[id], sum = 0;
        for (uniform int octave = 1; octave <= steps; octave++) {
            float phase = x * octave;
            sum += sin(3.0f * phase) * exp(-phase) + cos(phase) * log(1.0f + phase) + pow(x + 0.5f, 0.3f * octave);
        }
        result[id] = sum;
    }
}

KERNEL(hash, unsigned int) {
    foreach (id = 0 ... width * width) {
        unsigned int state = source[id];
        for (uniform int turn = 0; turn < steps; turn++) {
            state = state * 747796405u + 2891336453u;
            state = ((state >> ((state >> 28) + 4)) ^ state) * 277803737u;
            state ^= state >> 22;
        }
        result[id] = (int)(state >> 8);
    }
}

KERNEL(saxpy, float) {
    foreach (id = 0 ... width * width) result[id] = 0.5f * result[id] + source[id];
}

KERNEL(gather, float) {
    foreach (id = 0 ... width * width) {
        unsigned int index = id;
        float sum = 0;
        for (uniform int turn = 0; turn < steps; turn++) {
            index = index * 1664525u + 1013904223u;
            sum += source[index >> 16];
        }
        result[id] = sum;
    }
}

static inline float distance_to(float x, float y, float z) {
    float cx = x - floor(x) - 0.5f, cy = y - floor(y) - 0.5f, cz = z - floor(z) - 0.5f;
    float ball = sqrt(cx * cx + cy * cy + cz * cz) - 0.25f;
    float bx = max(abs(cx) - 0.5f, 0.0f), by = max(abs(cy) - 0.04f, 0.0f), bz = max(abs(cz) - 0.04f, 0.0f);
    return min(min(ball, sqrt(bx * bx + by * by + bz * bz)), y + 1.0f);
}

KERNEL(march, float) {
    foreach (y = 0 ... width, x = 0 ... width) {
        float dx = (float)x / width - 0.5f, dy = (float)y / width - 0.5f;
        float dz = 1.0f / sqrt(dx * dx + dy * dy + 1.0f), t = 0;
        dx *= dz, dy *= dz;
        for (uniform int turn = 0; turn < steps; turn++) {
            float reach = distance_to(0.1f + t * dx, 0.2f + t * dy, t * dz);
            if (or(reach < 0.002f, t > 12.0f)) break;
            t += reach;
        }
        result[y * width + x] = t;
    }
}

KERNEL(particles, float) {
    for (uniform int first = 0; first < width * width; first += programCount) {
        float x, y, z, w;
        aos_to_soa4((uniform float* uniform)&source[4 * first], &x, &y, &z, &w);
        float tx = 0.5f - x, ty = 0.5f - y, tz = 0.5f - z;
        float square = tx * tx + ty * ty + tz * tz;
        float length = sqrt(square);
        float pull = 1.0f / length * (0.01f * w / (square + 0.1f));
        x += tx * pull, y += ty * pull, z += tz * pull;
        if (y < 0.3f) y = 0.6f - y;
        soa_to_aos4(x, y, z, length, &result[4 * first]);
    }
}

static inline float<4> texel(uniform const unsigned int texels[], int index) {
    int word = texels[index];
    float<4> color = {word & 255, (word >> 8) & 255, (word >> 16) & 255, (word >> 24) & 255};
    return color;
}

// `Size` is uniform where all lanes read one level.
#define BILINEAR(Size)                                                                                            \
    static inline float<4> bilinear(uniform const unsigned int texels[], Size first, Size side, float u, float v) { \
        float x = u * side - 0.5f, y = v * side - 0.5f;                                                           \
        float across = x - floor(x), down = y - floor(y);                                                         \
        int left = (int)floor(x) & (side - 1), row = (int)floor(y);                                               \
        int right = (left + 1) & (side - 1);                                                                      \
        int upper = first + (row & (side - 1)) * side, lower = first + ((row + 1) & (side - 1)) * side;           \
        float<4> a = texel(texels, upper + left), b = texel(texels, upper + right);                               \
        float<4> c = texel(texels, lower + left), d = texel(texels, lower + right);                               \
        float<4> above = a + (b - a) * across, below = c + (d - c) * across;                                      \
        return (above + (below - above) * down) * (1.0f / 255);                                                   \
    }
BILINEAR(uniform int)
BILINEAR(varying int)

static inline float brightness(float<4> color) {
    return 0.3f * color.x + 0.5f * color.y + 0.1f * color.z + 0.1f * color.w;
}

KERNEL(warp, float) {
    foreach (y = 0 ... width, x = 0 ... width) {
        float ax = (float)x / width - 0.5f, ay = (float)y / width - 0.5f;
        float u = 0.8f * ax - 0.6f * ay, v = 0.6f * ax + 0.8f * ay;
        float<4> sum = 0;
        for (uniform int tap = 0; tap < steps; tap++) {
            uniform float zoom = 1.0f + 0.02f * tap;
            sum += bilinear(texels, 0, side, 0.5f + u * zoom, 0.5f + v * zoom);
        }
        result[y * width + x] = brightness(sum);
    }
}

static inline float<4> at_level(uniform const unsigned int texels[], uniform int side, int level, float u, float v) {
    // The larger levels before it hold a geometric series of texels.
    return bilinear(texels, (0x55555555 & (side * side * 2 - 1)) & -(side * side * 2 >> 2 * level), side >> level, u, v);
}

KERNEL(ground, float) {
    uniform int last = count_trailing_zeros(side);
    foreach (y = 0 ... width, x = 0 ... width) {
        float ax = (float)x / width;
        float depth = 1.0f / ((float)y / width + 0.1f * ax + 0.05f);
        float u = (ax - 0.5f) * depth;
        float lod = clamp(1.5f * 1.44269504f * log(depth), 0.0f, (float)last);
        int level = lod;
        float<4> finer = at_level(texels, side, level, u, depth);
        float<4> coarser = at_level(texels, side, min(level + 1, last), u, depth);
        result[y * width + x] = brightness(finer + (coarser - finer) * (lod - level));
    }
}
