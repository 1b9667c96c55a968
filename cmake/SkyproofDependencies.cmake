# What the library links. The installed package reads this file too. All come from the packages that ci/install lists.

find_package(Threads REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)
find_package(glm REQUIRED)
find_package(fmt REQUIRED)

# Makes the target skyproof::dep::NAME for a library that ships no CMake package.
function(skyproof_find_library name header)
  if(TARGET skyproof::dep::${name})
    return()
  endif()
  find_path(SKYPROOF_${name}_INCLUDE ${header} REQUIRED)
  find_library(SKYPROOF_${name}_LIBRARY ${name} REQUIRED)
  add_library(skyproof::dep::${name} UNKNOWN IMPORTED GLOBAL)
  set_target_properties(skyproof::dep::${name} PROPERTIES
    IMPORTED_LOCATION ${SKYPROOF_${name}_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${SKYPROOF_${name}_INCLUDE})
endfunction()

skyproof_find_library(storm StormLib.h)
skyproof_find_library(deflate libdeflate.h)
skyproof_find_library(bz2 bzlib.h)
skyproof_find_library(xxhash xxhash.h)
