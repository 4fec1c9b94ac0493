#include <stdint.h>
#include <stdio.h>

#include "blur.h"

/* A Vulkan program would hand `blur` and `blur_sizeInBytes` to vkCreateShaderModule. */
int main(void) {
    printf("SPIR-V 1.%u, %zu bytes\n", (unsigned)(blur[1] >> 8 & 0xff), blur_sizeInBytes);
    return 0;
}
