# Argot's libslang, as the targets `slang::slang` and `slang::slang-static`.
#
# It comes without Slang's header. That is looked for in the Vulkan SDK and the usual places; SLANG_INCLUDE_DIR names
# another folder.

find_path(SLANG_INCLUDE_DIR slang-deprecated.h HINTS ENV VULKAN_SDK PATH_SUFFIXES include/slang Include/slang slang)
if(NOT SLANG_INCLUDE_DIR)
  set(slang_FOUND FALSE)
  set(slang_NOT_FOUND_MESSAGE "Argot's libslang needs Slang's headers: set SLANG_INCLUDE_DIR to their folder.")
  return()
endif()

get_filename_component(_slang_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
find_program(SLANGC_EXECUTABLE argotc HINTS "${_slang_prefix}/bin")

if(NOT TARGET slang::slang)
  add_library(slang::slang SHARED IMPORTED)
  add_library(slang::slang-static STATIC IMPORTED)
  set_target_properties(slang::slang slang::slang-static PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${SLANG_INCLUDE_DIR}" INTERFACE_COMPILE_FEATURES cxx_std_17)
  set_target_properties(slang::slang-static PROPERTIES INTERFACE_COMPILE_DEFINITIONS SLANG_STATIC)
  if(WIN32)
    set_target_properties(slang::slang PROPERTIES
      IMPORTED_LOCATION "${_slang_prefix}/bin/slang.dll" IMPORTED_IMPLIB "${_slang_prefix}/lib/slang.lib")
    set_target_properties(slang::slang-static PROPERTIES
      IMPORTED_LOCATION "${_slang_prefix}/lib/slang-static.lib"
      INTERFACE_LINK_LIBRARIES "kernel32;ntdll;userenv;ws2_32;dbghelp")
  else()
    set_target_properties(slang::slang PROPERTIES
      IMPORTED_LOCATION "${_slang_prefix}/lib/libslang${CMAKE_SHARED_LIBRARY_SUFFIX}")
    set_target_properties(slang::slang-static PROPERTIES
      IMPORTED_LOCATION "${_slang_prefix}/lib/libslang.a" INTERFACE_LINK_LIBRARIES "pthread;m;${CMAKE_DL_LIBS}")
  endif()
endif()
unset(_slang_prefix)
