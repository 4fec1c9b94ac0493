# Compiles a shader to a C header as part of the build, and again whenever a file that it reads changes.
cmake_minimum_required(VERSION 3.20)
project(embedded C)

include(../../cmake/Argot.cmake)

argot_add_shader(
  SOURCE ../../shaders/blur.slang
  OUTPUT blur.h
  FLAGS -target spirv -source-embed-style u32 -source-embed-name blur)

add_executable(embedded main.c blur.h)
target_include_directories(embedded PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
