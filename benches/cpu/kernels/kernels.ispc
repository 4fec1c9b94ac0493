// The same kernels for ISPC, each as one loop over the whole problem.

#define KERNEL(name, Source) \
    export void name(uniform const Source source[], uniform float result[], uniform int width, uniform int steps)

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
