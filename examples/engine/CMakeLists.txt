cmake_minimum_required(VERSION 3.21)
project(engine CXX)

find_package(slang REQUIRED)
find_package(Vulkan QUIET)

add_executable(engine main.cpp)
target_compile_features(engine PRIVATE cxx_std_20)
# Without the Vulkan SDK, the compiler's own search paths must hold Vulkan's header and loader.
target_link_libraries(engine PRIVATE slang::slang $<IF:$<BOOL:${Vulkan_FOUND}>,Vulkan::Vulkan,vulkan>)
if(NOT MSVC)
  # Vulkan's structures are meant to be zero where they are not named.
  target_compile_options(engine PRIVATE -Wno-missing-field-initializers)
endif()
