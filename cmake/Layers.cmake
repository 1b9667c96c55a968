# The project is built as one static library for each folder, so that the link graph is the layer graph.

function(skyproof_set_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  # Designated initialisers leave members at their defaults on purpose.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                         $<$<BOOL:${SKYPROOF_WERROR}>:-Werror>)
  # Fused multiply-adds would make results depend on the processor.
  target_compile_options(${target} PRIVATE -ffp-contract=off)
  # GCC takes the value that `x` holds before `x = read()` for a dead store, even where `read` throws and is caught.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-dse>)
  if(SKYPROOF_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=${SKYPROOF_SANITIZE} -g1)
    target_link_options(${target} PUBLIC -fsanitize=${SKYPROOF_SANITIZE})
  endif()
endfunction()

# skyproof_add_layer(FOLDER [PUBLIC libraries...] [PRIVATE libraries...]) makes skyproof_FOLDER of its sources.
function(skyproof_add_layer folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(skyproof_${folder} STATIC ${sources})
  target_include_directories(skyproof_${folder} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(skyproof_${folder} ${ARGN})
  skyproof_set_options(skyproof_${folder})
endfunction()
