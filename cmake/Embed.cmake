# skyproof_embed(TARGET FUNCTION FOLDER [GLOB...]) builds a folder's files into a target: all of them, or those that
# the globs match. FUNCTION, a qualified name that the target declares, then finds one by its path within the folder:
#
#   std::optional<std::string_view> FUNCTION(std::string_view name);

if(CMAKE_SCRIPT_MODE_FILE)
  string(REGEX MATCH "^(.*)::([^:]+)$" _ "${FUNCTION}")
  set(code "#include <optional>\n#include <string_view>\n\nnamespace ${CMAKE_MATCH_1} {\n")
  string(APPEND code "using namespace std::string_view_literals;\n")
  string(APPEND code "std::optional<std::string_view> ${CMAKE_MATCH_2}(std::string_view name) {\n")
  foreach(name IN LISTS NAMES)
    file(READ "${FOLDER}/${name}" digits HEX)
    string(REGEX REPLACE ".." "\\\\x\\0" bytes "${digits}")
    string(APPEND code "if (name == \"${name}\") return \"${bytes}\"sv;\n")
  endforeach()
  file(WRITE "${OUTPUT}" "${code}return std::nullopt;\n}\n}\n")
  return()
endif()

function(skyproof_embed target function folder)
  cmake_path(ABSOLUTE_PATH folder)
  string(MAKE_C_IDENTIFIER ${function} stem)
  set(output ${PROJECT_BINARY_DIR}/generated/${stem}.cpp)
  set(globs ${ARGN})
  if(NOT globs)
    set(globs *)
  endif()
  list(TRANSFORM globs PREPEND ${folder}/)
  file(GLOB_RECURSE names RELATIVE ${folder} CONFIGURE_DEPENDS ${globs})
  list(TRANSFORM names PREPEND ${folder}/ OUTPUT_VARIABLE inputs)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} -DFOLDER=${folder} "-DNAMES=${names}" -DOUTPUT=${output}
            -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${inputs} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
  set_source_files_properties(${output} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()
