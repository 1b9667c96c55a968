find_package(CLI11 REQUIRED)
find_package(hwy REQUIRED)
skyproof_find_library(stb stb/stb_image.h)
skyproof_find_library(spng spng.h)
skyproof_find_library(exif libexif/exif-data.h)

skyproof_add_layer(files    PUBLIC skyproof_formats)
skyproof_add_layer(serial   PUBLIC skyproof_files nlohmann_json::nlohmann_json)
skyproof_add_layer(compare  PUBLIC skyproof_files Threads::Threads skyproof::dep::stb
                            PRIVATE skyproof::dep::deflate skyproof::dep::spng skyproof::dep::exif hwy::hwy)
skyproof_add_layer(demo     PUBLIC skyproof_files skyproof_formats Threads::Threads)
skyproof_add_layer(manifest PUBLIC skyproof_compare skyproof_query nlohmann_json::nlohmann_json)
skyproof_add_layer(report   PUBLIC skyproof_manifest skyproof_serial)
skyproof_add_layer(run      PUBLIC skyproof_report skyproof_demo skyproof_facade)
skyproof_add_layer(history  PUBLIC skyproof_run)
skyproof_add_layer(sweep    PUBLIC skyproof_run)
skyproof_add_layer(fitness  PUBLIC skyproof_run)
skyproof_add_layer(survey   PUBLIC skyproof_run)
skyproof_add_layer(changes  PUBLIC skyproof_survey)

skyproof_embed(skyproof_report skyproof::report::webSource web)
skyproof_embed(skyproof_fitness skyproof::fitness::carriedFile ${PROJECT_SOURCE_DIR} manifests/demo.json golden/demo/*.png)

# Highway includes its source once for each instruction set. The others are loops over pixels, which -O2 leaves scalar.
set_source_files_properties(compare/flip_tile.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(compare/comparison.cpp compare/patches.cpp compare/png.cpp compare/pyramid.cpp
                            compare/structure.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
# No parser reaches it, and instrumenting all its copies for libFuzzer takes longer than the rest of the build.
if(SKYPROOF_SANITIZE MATCHES fuzzer)
  set_source_files_properties(compare/flip_tile.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)
endif()

include(${PROJECT_SOURCE_DIR}/cmake/DemoHash.cmake)

file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(skyproof ${sources})
target_link_libraries(skyproof PRIVATE skyproof_history skyproof_sweep skyproof_changes skyproof_fitness CLI11::CLI11)
target_compile_definitions(skyproof PRIVATE SKYPROOF_VERSION="${PROJECT_VERSION}")
skyproof_set_options(skyproof)
add_executable(skyproof::skyproof ALIAS skyproof)
