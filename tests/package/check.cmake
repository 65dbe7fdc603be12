# Installs the build into a scratch prefix, and uses it as a stranger would.
file(REMOVE_RECURSE ${SCRATCH})
file(MAKE_DIRECTORY ${SCRATCH})
function(run)
  execute_process(COMMAND ${ARGV} WORKING_DIRECTORY ${SCRATCH} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

set(prefix ${SCRATCH}/prefix)
run(${CMAKE_COMMAND} --install ${BUILD} --prefix ${prefix})

# No public header may need a private one.
file(GLOB_RECURSE headers ${prefix}/include/*.hpp)
list(TRANSFORM headers REPLACE "(.+)" "#include \"\\1\"\n")
# Nor may one that the manual names be missing.
file(READ ${prefix}/share/doc/scarp/docs/library.md manual)
string(REGEX MATCHALL "`[a-z_/]+/[a-z_]+[.]hpp`" named "${manual}")
list(TRANSFORM named REPLACE "`(.+)`" "#include <scarp/\\1>\n")
list(APPEND headers ${named})
file(WRITE ${SCRATCH}/headers.cpp ${headers})
run(${COMPILER} -std=c++20 -fsyntax-only -I${prefix}/include headers.cpp)

cmake_path(CONVERT "${PREFIX_PATH}" TO_NATIVE_PATH_LIST dependencies)
set(ENV{CMAKE_PREFIX_PATH} "${dependencies}:$ENV{CMAKE_PREFIX_PATH}")
run(${CMAKE_COMMAND} -S ${prefix}/share/doc/scarp/docs/example -B example -G ${GENERATOR} --log-level=WARNING
  -DCMAKE_CXX_COMPILER=${COMPILER} -Dscarp_ROOT=${prefix})
run(${CMAKE_COMMAND} --build example)
run(${SCRATCH}/example/island)

run(${prefix}/bin/scarp reproduce island.png -o again.png)
run(${CMAKE_COMMAND} -E compare_files island.png again.png)
file(REMOVE_RECURSE ${SCRATCH})
