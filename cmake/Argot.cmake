# argot_add_shader(SOURCE <file> OUTPUT <file> [FLAGS <flag>...])
#
# Compiles SOURCE to OUTPUT whenever it, or a file that it includes or imports, changes. SOURCE and the paths in FLAGS
# are relative to the current source folder, OUTPUT to the current build folder. List OUTPUT among a target's sources
# or dependencies to have it built. Set ARGOTC to use a compiler that is not on the PATH.

cmake_minimum_required(VERSION 3.20)

find_program(ARGOTC argotc REQUIRED)

function(argot_add_shader)
  cmake_parse_arguments(PARSE_ARGV 0 shader "" "SOURCE;OUTPUT" "FLAGS")
  if(NOT shader_SOURCE OR NOT shader_OUTPUT OR shader_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: argot_add_shader(SOURCE <file> OUTPUT <file> [FLAGS <flag>...])")
  endif()
  cmake_path(ABSOLUTE_PATH shader_SOURCE BASE_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" OUTPUT_VARIABLE source)
  cmake_path(ABSOLUTE_PATH shader_OUTPUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" OUTPUT_VARIABLE output)
  cmake_path(GET output PARENT_PATH folder)
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
    COMMAND "${ARGOTC}" "${source}" ${shader_FLAGS} -o "${output}" -depfile "${output}.d"
    DEPENDS "${source}" "${ARGOTC}"
    DEPFILE "${output}.d"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Compiling ${shader_SOURCE}"
    VERBATIM)
endfunction()
