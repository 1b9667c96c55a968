# Makes each checkpoint of a manifest a CTest test, named PREFIX followed by the checkpoint's name.
#
#   skyproof_add_tests(MANIFEST
#                      [PROGRAM path]         # by default the target skyproof::skyproof, or else skyproof on the PATH
#                      [PREFIX text]          # by default the manifest's stem and a dot
#                      [DATA roots...]        # replaces the manifest's data
#                      [GOLDEN folder]        # replaces the manifest's golden folder
#                      [ARGS run-options...]
#                      [PROPERTIES name value...])
#
# The manifest is read each time that CTest runs, so a new checkpoint needs no new configuration. A test's run folder
# is skyproof-out/<test name> in the current binary folder. Timed tests run one at a time; with --images-only among
# the ARGS, they may run in parallel.

# CTest calls this one, through the file that skyproof_add_tests generates.
function(skyproof_discover_tests)
  execute_process(COMMAND ${program} list ${manifest} ${paths} WORKING_DIRECTORY ${source}
                  OUTPUT_VARIABLE names RESULT_VARIABLE failed ERROR_QUIET)
  if(failed)
    # One failing test shows what is wrong, and leaves the project's other tests to run.
    add_test(${prefix}manifest ${program} list ${manifest} ${paths})
    return()
  endif()
  string(REGEX MATCHALL "[^\n]+" names "${names}")
  foreach(name IN LISTS names)
    add_test(${prefix}${name} ${program} run ${manifest} --filter=${name} --out ${out}/${prefix}${name} ${paths} ${args})
    set_tests_properties(${prefix}${name} PROPERTIES ${properties})
  endforeach()
endfunction()

function(skyproof_add_tests manifest)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "PROGRAM;PREFIX;GOLDEN" "DATA;ARGS;PROPERTIES")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "skyproof_add_tests does not know: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  cmake_path(ABSOLUTE_PATH manifest NORMALIZE)
  if(NOT DEFINED arg_PREFIX)
    cmake_path(GET manifest STEM arg_PREFIX)
    string(APPEND arg_PREFIX .)
  endif()
  if(NOT arg_PROGRAM AND TARGET skyproof::skyproof)
    set(arg_PROGRAM $<TARGET_FILE:skyproof::skyproof>)
  elseif(NOT arg_PROGRAM)
    find_program(SKYPROOF_PROGRAM skyproof REQUIRED)
    set(arg_PROGRAM ${SKYPROOF_PROGRAM})
  endif()
  list(TRANSFORM arg_DATA PREPEND --data= OUTPUT_VARIABLE paths)
  if(arg_GOLDEN)
    list(APPEND paths --golden=${arg_GOLDEN})
  endif()
  set(properties LABELS skyproof WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  if(NOT "--images-only" IN_LIST arg_ARGS)
    list(APPEND properties RUN_SERIAL ON)
  endif()

  string(MD5 id "${manifest}${arg_PREFIX}")
  set(script ${CMAKE_CURRENT_BINARY_DIR}/skyproof-tests-${id}.cmake)
  file(GENERATE OUTPUT ${script} CONTENT "
set(program [==[${arg_PROGRAM}]==])
set(manifest [==[${manifest}]==])
set(prefix [==[${arg_PREFIX}]==])
set(paths [==[${paths}]==])
set(args [==[${arg_ARGS}]==])
set(properties [==[${properties};${arg_PROPERTIES}]==])
set(source [==[${CMAKE_CURRENT_SOURCE_DIR}]==])
set(out [==[${CMAKE_CURRENT_BINARY_DIR}/skyproof-out]==])
include([==[${CMAKE_CURRENT_FUNCTION_LIST_FILE}]==])
skyproof_discover_tests()
")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${script})
endfunction()
