// What every host shares.
#pragma once

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <vector>

#include "shader.hpp"

#define CHECK(condition) ((condition) ? void() : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), exit(1)))
#define CHECK_NEAR(found, expected, tolerance) check_near(double(found), double(expected), tolerance, __LINE__)
#define CHECK_EQUAL(found, expected) CHECK_NEAR(found, expected, 0)

inline void check_near(double found, double expected, double tolerance, int line) {
    if (found == expected || fabs(found - expected) <= tolerance || (isnan(found) && isnan(expected))) return;
    fprintf(stderr, "line %d: found %.10g, expected %.10g\n", line, found, expected);
    exit(1);
}

// A vector's memory ends where it does, so a sanitizer sees any access beyond.
template <class T> argot::Buffer<T> buffer(std::vector<T>& elements) { return {elements.data(), elements.size()}; }
template <class T> argot::Buffer<const T> readable(const std::vector<T>& elements) {
    return {elements.data(), elements.size()};
}

template <class F> void dispatch(F entry, void* globals, uint32_t x = 1, uint32_t y = 1) {
    ComputeVaryingInput range = {{0, 0, 0}, {x, y, 1}};
    entry(&range, nullptr, globals);
}
