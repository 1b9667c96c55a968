cmake_minimum_required(VERSION 3.25)
project(skyproof VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "A deterministic renderer of 3.3.5a worlds, and its regression harness")

option(SKYPROOF_TESTS "Build the tests and the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(SKYPROOF_WERROR "Treat warnings as errors" OFF)
set(SKYPROOF_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined or thread")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)
include(cmake/Layers.cmake)

add_subdirectory(renderer)
add_subdirectory(harness)
if(SKYPROOF_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
