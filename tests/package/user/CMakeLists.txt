# A user's project. It takes skyproof from a git URL if one is given, and from an installation otherwise.
cmake_minimum_required(VERSION 3.25)
project(user CXX)

if(SKYPROOF_URL)
  include(FetchContent)
  FetchContent_Declare(skyproof GIT_REPOSITORY ${SKYPROOF_URL} GIT_TAG main)
  FetchContent_MakeAvailable(skyproof)
else()
  find_package(skyproof REQUIRED)
  enable_testing()
  skyproof_add_tests(suite.json ARGS --images-only --golden ${CMAKE_BINARY_DIR}/golden)
endif()

find_package(OpenGL REQUIRED COMPONENTS OpenGL)
add_executable(draw draw.cpp)
target_link_libraries(draw PRIVATE skyproof::renderer OpenGL::OpenGL)
target_compile_definitions(draw PRIVATE GL_GLEXT_PROTOTYPES)
