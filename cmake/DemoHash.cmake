# The demo world is cached under a hash of its generator's source, so that a changed generator never meets a stale world.
# Included, this file adds the hash to skyproof_demo. The build then runs it as a script whenever a source changes.

if(NOT CMAKE_SCRIPT_MODE_FILE)
  set(FOLDER ${CMAKE_CURRENT_SOURCE_DIR}/demo)
  set(OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/demo_hash.cpp)
  file(GLOB_RECURSE demo_sources CONFIGURE_DEPENDS ${FOLDER}/*.cpp ${FOLDER}/*.hpp)
  add_custom_command(OUTPUT ${OUTPUT} DEPENDS ${demo_sources} ${CMAKE_CURRENT_LIST_FILE} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${FOLDER} -DOUTPUT=${OUTPUT} -P ${CMAKE_CURRENT_LIST_FILE})
  target_sources(skyproof_demo PRIVATE ${OUTPUT})
  # Tools that read the sources without building them need the file to exist.
  if(EXISTS ${OUTPUT})
    return()
  endif()
endif()

file(GLOB_RECURSE demo_sources ${FOLDER}/*.cpp ${FOLDER}/*.hpp)
set(hash "")
foreach(source IN LISTS demo_sources)
  file(SHA256 ${source} part)
  string(SHA256 hash "${hash}${part}")
endforeach()
string(SUBSTRING ${hash} 0 16 hash)
file(WRITE ${OUTPUT} "namespace skyproof::demo {\nextern const char* const kSourceHash = \"${hash}\";\n}\n")
