# Installs what `cargo build --release -p argot-slang` has made, as the CMake package `slang`.
cmake_minimum_required(VERSION 3.21)
project(argot-slang NONE)

set(ARGOT_BUILD_DIR "${CMAKE_CURRENT_SOURCE_DIR}/../../target/release" CACHE PATH "Where cargo put the libraries")

if(WIN32)
  install(FILES "${ARGOT_BUILD_DIR}/slang.dll" DESTINATION bin)
  # Programs that link with Slang look for an import library called `slang.lib`, which is cargo's name for the other.
  install(FILES "${ARGOT_BUILD_DIR}/slang.dll.lib" DESTINATION lib RENAME slang.lib)
  install(FILES "${ARGOT_BUILD_DIR}/slang.lib" DESTINATION lib RENAME slang-static.lib)
  install(PROGRAMS "${ARGOT_BUILD_DIR}/argotc.exe" DESTINATION bin OPTIONAL)
else()
  if(APPLE)
    install(FILES "${ARGOT_BUILD_DIR}/libslang.dylib" DESTINATION lib)
  else()
    install(FILES "${ARGOT_BUILD_DIR}/libslang.so" DESTINATION lib)
  endif()
  install(FILES "${ARGOT_BUILD_DIR}/libslang.a" DESTINATION lib)
  install(PROGRAMS "${ARGOT_BUILD_DIR}/argotc" DESTINATION bin OPTIONAL)
endif()

# This is the release of Slang whose interface the library has.
include(CMakePackageConfigHelpers)
write_basic_package_version_file(
  slangConfigVersion.cmake VERSION 2026.12 COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES cmake/slangConfig.cmake "${CMAKE_CURRENT_BINARY_DIR}/slangConfigVersion.cmake"
  DESTINATION lib/cmake/slang)
