# Sources include "scarp/ROOM/file.hpp", the path that the headers have once installed.
set(SCARP_INCLUDE_DIR ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${SCARP_INCLUDE_DIR}/scarp)
foreach(room core gen render reports cli python tests)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${room} ${SCARP_INCLUDE_DIR}/scarp/${room} SYMBOLIC)
endforeach()

function(scarp_compile_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${SCARP_INCLUDE_DIR}>)
  target_link_libraries(${target} PRIVATE fmt::fmt)
  # A fused multiply-add rounds differently, and a seed must keep its terrain on every machine.
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno
    -Wall -Wextra -Wpedantic $<$<CXX_COMPILER_ID:GNU>:-Wshadow=local> -Wno-missing-field-initializers $<$<BOOL:${SCARP_WERROR}>:-Werror>)
  # Below this many kilobytes GCC collects no garbage, which otherwise takes a tenth of its time.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=400000>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-stringop-overflow)  # They misfire on "text" + std::string.
  endif()
endfunction()

# Reading these headers is most of the time that a small file takes to compile.
function(scarp_precompile target)
  if(NOT SCARP_SMALL_UNITS)
    return()
  endif()
  target_precompile_headers(${target} PRIVATE <algorithm> <array> <chrono> <cmath> <filesystem> <functional> <map>
    <memory> <mutex> <numbers> <numeric> <optional> <span> <string> <variant> <vector> <fmt/format.h> ${ARGN})
endfunction()

# A unity build: sources that share their options are compiled as one, which instantiates each template once. A unit is
# a whole room, or with SCARP_SMALL_UNITS a folder. So a private name must be unique in its room.
function(scarp_join_sources target)
  if(SCARP_SANITIZE)  # It gives single files options of their own.
    return()
  endif()
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "[.]cpp$")
  foreach(source ${sources})
    foreach(property SKIP_UNITY_BUILD_INCLUSION COMPILE_DEFINITIONS COMPILE_OPTIONS GENERATED)
      get_property(${property} SOURCE ${source} PROPERTY ${property})
    endforeach()
    if(SKIP_UNITY_BUILD_INCLUSION OR COMPILE_DEFINITIONS OR GENERATED)
      continue()
    endif()
    file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${source})
    cmake_path(GET name PARENT_PATH group)
    if(NOT SCARP_SMALL_UNITS)
      set(group ${target})
    endif()
    string(MAKE_C_IDENTIFIER ${group} group)
    if(COMPILE_OPTIONS)
      string(APPEND group _cold)
    endif()
    list(APPEND groups ${group})
    set(first_${group} ${source})
    string(APPEND text_${group} "#include \"scarp/${name}\"  // NOLINT(bugprone-suspicious-include)\n")
    set_property(SOURCE ${source} PROPERTY HEADER_FILE_ONLY ON)
  endforeach()
  list(REMOVE_DUPLICATES groups)
  # GCC takes an included source for a header, which others might include too.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  foreach(group ${groups})
    set(joined ${PROJECT_BINARY_DIR}/joined/${group}.cpp)
    file(CONFIGURE OUTPUT ${joined} CONTENT "${text_${group}}")
    target_sources(${target} PRIVATE ${joined})
    foreach(property COMPILE_OPTIONS SKIP_PRECOMPILE_HEADERS)
      get_property(value SOURCE ${first_${group}} PROPERTY ${property})
      set_property(SOURCE ${joined} PROPERTY ${property} ${value})
    endforeach()
  endforeach()
endfunction()

# Builds every source file under the current folder into the library scarp::NAME. More headers to precompile may follow.
function(scarp_room name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(scarp_${name} STATIC ${sources})
  add_library(scarp::${name} ALIAS scarp_${name})
  set_target_properties(scarp_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  scarp_compile_options(scarp_${name})
  scarp_precompile(scarp_${name} ${ARGN})
  target_compile_options(scarp_${name} PRIVATE -fno-semantic-interposition)
  cmake_language(EVAL CODE "cmake_language(DEFER CALL scarp_join_sources scarp_${name})")
endfunction()

# For sources that only read and arrange settings: light optimisation there shortens the build.
function(scarp_cold_sources)
  file(GLOB sources ${ARGN})
  set_property(SOURCE ${sources} APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
    set_property(SOURCE ${sources} PROPERTY SKIP_PRECOMPILE_HEADERS ON)  # It refuses those of another level.
  endif()
endfunction()

# For sources that Highway compiles once for each instruction set. Without optimisation, GCC 12 then picks
# intrinsics that need it, if a precompiled header comes first.
function(scarp_vector_sources)
  set_source_files_properties(${ARGN} PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# Each file NAME.cpp in a folder defines LIST::NAME(), which returns an `entry`. LIST.inc declares them, and LIST::all()
# calls them, so that a new one takes one file.
function(scarp_list_entries target list entry folder)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(TRANSFORM files REPLACE ".*/(.*)[.]cpp" "\\1()")
  list(APPEND files ${ARGN})
  list(REMOVE_DUPLICATES files)
  list(JOIN files ", " calls)
  file(CONFIGURE OUTPUT ${list}.inc CONTENT "namespace scarp::${list} {
${entry} ${calls};
inline std::deque<${entry}> all() { return {${calls}}; }
}
")
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
