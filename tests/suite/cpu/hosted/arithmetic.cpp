#include "check.hpp"

using namespace functions_shader;

static double as_half(double x) {
    const double step = fmax(exp2(floor(log2(fabs(x))) - 10), exp2(-24));
    return fabs(x) >= 65520 ? x * INFINITY : nearbyint(x / step) * step;
}

static void float_functions() {
    std::vector<float> inputs = {0,      1,      -1, 0.5f, 1.5f, 2.5f, -2.5f, 1e-6f,
                                 -1e-3f, 1e-20f, 80, -80,  200,  -200, 65519, NAN};
    for (int step = -1000; step < 1000; ++step) inputs.push_back(float(step * abs(step)) * 3.1e-5f);
    std::vector<float> results(24 * inputs.size());
    GlobalParams globals = {readable(inputs), {}, buffer(results), {}};
    dispatch(functions, &globals, uint32_t(inputs.size() / 16));
    for (size_t at = 0; at < inputs.size(); ++at) {
        const double x = inputs[at];
        const double exact[] = {sin(x),     cos(x),     tan(x),     exp(x),
                                exp2(x),    log(x),     log2(x),    pow(fabs(x), 1.7f),
                                asin(x),    acos(x),    atan(x),    atan2(x, 1 - float(x)),
                                sinh(x),    cosh(x),    tanh(x),    sqrt(x),
                                floor(x),   ceil(x),    trunc(x),   nearbyint(x),
                                fmin(x, 1), fmax(2, x), as_half(x), exp(x)};
        for (int index = 0; index < 24; ++index) {
            // Vulkan lets the error of an exponential grow with its argument, and bounds a sine's absolutely.
            const bool is_exponential = index == 3 || index == 7 || index == 12 || index == 13;
            const double ulps = index >= 15 ? 1 : is_exponential ? 4 + 2 * fabs(log2(fabs(exact[index]) + 1e-38)) : 6;
            const double absolute =
                index < 3 ? (1 + exact[index] * exact[index]) * (fabs(x) > 1e3 ? 1e-4 : 1e-7) : 1e-37;
            const double expected = fabs(exact[index]) > 3.4e38 ? exact[index] * INFINITY : exact[index];
            CHECK_NEAR(results[24 * at + index], expected,
                       isinf(expected) ? 0 : ulps * 1.2e-7 * fabs(expected) + absolute);
        }
    }
}

static void double_functions() {
    std::vector<float> inputs;
    for (int step = 1; step <= 16; ++step) inputs.push_back(float(step) * 0.37f);
    std::vector<double> results(8 * 16);
    GlobalParams globals = {readable(inputs), {}, {}, {reinterpret_cast<int64_t*>(results.data()), results.size()}};
    dispatch(doubles, &globals, 1);
    for (size_t at = 0; at < 16; ++at) {
        const double x = inputs[at];
        const double exact[] = {sin(x), exp(x), log(x), pow(x, x), atan2(x, 3), tanh(x), 1 / sqrt(x), log10(x)};
        for (int index = 0; index < 8; ++index)
            CHECK_NEAR(results[8 * at + index], exact[index], 1e-14 * fabs(exact[index]));
    }
}

static void integer_edges() {
    const std::vector<int> inputs = {0,  1,  -1,  2,     -2,      7,         -7,        31,
                                     32, 33, 200, 65535, 1 << 30, INT32_MAX, INT32_MIN, INT32_MIN + 1};
    std::vector<int64_t> results(18 * 16 * 16);
    GlobalParams globals = {{}, readable(inputs), {}, buffer(results)};
    dispatch(edges, &globals, 1, 16);
    for (size_t at = 0; at < 256; ++at) {
        const int64_t a = inputs[at % 16], b = inputs[at / 16], wide = a * (int64_t(1) << 32);
        const uint32_t ua = uint32_t(a), ub = uint32_t(b);
        const int64_t expected[] = {int32_t(a + b),
                                    int32_t(a * b),
                                    int32_t(-a),
                                    b ? int32_t(a / b) : -1,
                                    b ? a % b : -1,
                                    b ? ua / ub : ~0u,
                                    b ? ua % ub : ~0u,
                                    int32_t(ua << ub % 32),
                                    a >> ub % 32,
                                    b == -1 ? int64_t(0 - uint64_t(wide))
                                    : b     ? wide / b
                                            : -1,
                                    int8_t(int8_t(a) * int8_t(b)),
                                    uint16_t(a) >> ub % 16,
                                    int64_t(fmin(fmax(float(a) * 2.0, INT32_MIN), INT32_MAX)),
                                    int64_t(fmin(fmax(float(a) * 4.0, 0), UINT32_MAX)),
                                    ua ? 31 - __builtin_clz(ua) : int64_t(~0u),
                                    __builtin_popcount(ua),
                                    int64_t(fmin(fmax(float(a) * 4.0, INT8_MIN), INT8_MAX)),
                                    int64_t(fmin(fmax(float(a) * 4.0, 0), UINT16_MAX))};
        for (int index = 0; index < 18; ++index) CHECK_EQUAL(results[18 * at + index], expected[index]);
    }
}

int main() {
    float_functions();
    double_functions();
    integer_edges();
}
