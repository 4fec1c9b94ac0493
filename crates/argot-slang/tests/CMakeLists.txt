# The tests of libslang, which find it as any program would. `scripts/test-libslang` runs them.
cmake_minimum_required(VERSION 3.21)
project(libslang-tests CXX)
enable_testing()

set(SLANGS_OWN_LIBRARY "" CACHE FILEPATH "To run the same programs against, and to compare with")
option(WITH_JUDGES "Adds the tests that need AddressSanitizer, nm and Vulkan" OFF)

find_package(slang 2025.1 REQUIRED)
find_package(Threads REQUIRED)
if(NOT MSVC)
  add_compile_options(-Wall -Wextra -Werror -Wno-deprecated-declarations)
endif()

# Each program is compiled once, and linked with each library.
foreach(name api walk)
  add_library(${name}-code OBJECT cpp/${name}.cpp)
  target_include_directories(${name}-code SYSTEM PRIVATE "${SLANG_INCLUDE_DIR}")
  target_compile_features(${name}-code PUBLIC cxx_std_17)
  add_executable(${name})
  target_link_libraries(${name} PRIVATE ${name}-code slang::slang Threads::Threads)
  if(SLANGS_OWN_LIBRARY)
    add_executable(${name}-slang)
    target_link_libraries(${name}-slang PRIVATE ${name}-code "${SLANGS_OWN_LIBRARY}" Threads::Threads)
  endif()
endforeach()
add_executable(limits cpp/limits.cpp)
target_link_libraries(limits PRIVATE slang::slang Threads::Threads)
if(WIN32)
  add_custom_command(TARGET api POST_BUILD
    COMMAND "${CMAKE_COMMAND}" -E copy "$<TARGET_FILE:slang::slang>" "$<TARGET_FILE_DIR:api>")
else()
  add_executable(api-static)
  target_link_libraries(api-static PRIVATE api-code slang::slang-static)
  add_test(NAME api-static COMMAND api-static files-static)
endif()

add_test(NAME api COMMAND api files)
add_test(NAME limits COMMAND limits)
if(SLANGS_OWN_LIBRARY)
  add_test(NAME api-slang COMMAND api-slang files-slang)
  foreach(target spirv hlsl)
    set(walked "${target} '${CMAKE_CURRENT_SOURCE_DIR}/shaders' blocks declarations resources sets stages")
    add_test(NAME walk-${target} COMMAND bash -ec
      "./walk-slang ${walked} > ${target}.slang.txt; ./walk ${walked} > ${target}.txt; diff ${target}{.slang,}.txt")
  endforeach()
endif()

if(WITH_JUDGES)
  # The library allocates with `malloc`, so the sanitiser sees its leaks and its double frees too.
  target_compile_options(limits PRIVATE -fsanitize=address)
  target_link_options(limits PRIVATE -fsanitize=address)
  target_link_options(api PRIVATE -fsanitize=address)
  target_link_options(walk PRIVATE -fsanitize=address)

  add_test(NAME exports COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/exports" "${SLANG_INCLUDE_DIR}"
    "$<TARGET_FILE:slang::slang>")

  add_subdirectory(../../../examples/engine engine)
  add_test(NAME engine COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/engine" "$<TARGET_FILE:engine>"
    "${CMAKE_CURRENT_SOURCE_DIR}/../../../examples/engine/scene.slang")
endif()
