// draw_opengl WIDTH HEIGHT TEXTURE_SIZE
//
// Draws `shaders/lit.slang` without a window, from files in the current folder, and prints the RGBA pixels.

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iterator>
#include <string>

static void require(bool holds, const char* problem) {
    if (holds) return;
    std::fprintf(stderr, "%s\n", problem);
    std::exit(1);
}

static std::string contents(const char* path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

// OpenGL 4.5 takes the shaders of every profile, ES included, and conda-forge's Mesa has no ES contexts.
static void openContext(int width, int height) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
    require(eglInitialize(display, nullptr, nullptr), "cannot start EGL");
    eglBindAPI(EGL_OPENGL_API);

    const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                             EGL_ALPHA_SIZE,   8,               EGL_DEPTH_SIZE,      24,
                             EGL_NONE};
    const EGLint size[] = {EGL_WIDTH, width, EGL_HEIGHT, height, EGL_NONE};
    const EGLint api[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
    EGLConfig config;
    EGLint count = 0;
    require(eglChooseConfig(display, wanted, &config, 1, &count) && count, "no EGL configuration fits");
    EGLSurface surface = eglCreatePbufferSurface(display, config, size);
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, api);
    require(context && eglMakeCurrent(display, surface, surface, context), "cannot create the context");
}

static GLuint link() {
    char log[4096] = "";
    GLint succeeded;
    GLuint program = glCreateProgram();
    for (GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
        std::string source = contents(stage == GL_VERTEX_SHADER ? "shader.vert" : "shader.frag");
        const char* text = source.c_str();
        GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &text, nullptr);
        glCompileShader(shader);
        glGetShaderiv(shader, GL_COMPILE_STATUS, &succeeded);
        glGetShaderInfoLog(shader, sizeof log, nullptr, log);
        require(succeeded, log);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &succeeded);
    glGetProgramInfoLog(program, sizeof log, nullptr, log);
    require(succeeded, log);
    return program;
}

static GLuint upload(GLenum target, const std::string& bytes) {
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, bytes.size(), bytes.data(), GL_STATIC_DRAW);
    return buffer;
}

// The older profiles have no `layout(binding)`, so a host finds blocks and samplers by name.
static void bindParameters(GLuint program, int textureSize) {
    GLint blocks;
    glGetProgramiv(program, GL_ACTIVE_UNIFORM_BLOCKS, &blocks);
    for (GLint block = 0; block < blocks; block++) {
        char name[256];
        glGetActiveUniformBlockName(program, block, sizeof name, nullptr, name);
        glUniformBlockBinding(program, block, block);
        const char* file = strcasestr(name, "view") ? "view" : "model";
        glBindBufferBase(GL_UNIFORM_BUFFER, block, upload(GL_UNIFORM_BUFFER, contents(file)));
    }

    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    std::string texels = contents("texels");
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, textureSize, textureSize, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    GLint sampler = glGetUniformLocation(program, "albedoMap");
    require(sampler >= 0, "the sampler has lost its name");
    glUniform1i(sampler, 0);
}

static void drawVertices() {
    constexpr int stride = 8 * sizeof(float);
    std::string vertices = contents("vertices");
    GLuint array;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    upload(GL_ARRAY_BUFFER, vertices);
    for (GLuint location = 0; location < 3; location++) {
        auto offset = reinterpret_cast<void*>(3 * sizeof(float) * location);
        glVertexAttribPointer(location, location < 2 ? 3 : 2, GL_FLOAT, GL_FALSE, stride, offset);
        glEnableVertexAttribArray(location);
    }
    glEnable(GL_DEPTH_TEST);
    glDrawArrays(GL_TRIANGLES, 0, vertices.size() / stride);
}

int main(int, char** argv) {
    int width = std::atoi(argv[1]), height = std::atoi(argv[2]);
    openContext(width, height);
    GLuint program = link();
    glUseProgram(program);
    bindParameters(program, std::atoi(argv[3]));

    float background[4];
    std::memcpy(background, contents("background").data(), sizeof background);
    glClearColor(background[0], background[1], background[2], background[3]);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    drawVertices();

    // The first row is at y = -1 in clip space, as it is in Vulkan.
    std::string pixels(4 * width * height, 0);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    require(glGetError() == GL_NO_ERROR, "OpenGL reports an error");
    return std::fwrite(pixels.data(), 1, pixels.size(), stdout) == pixels.size() ? 0 : 1;
}
