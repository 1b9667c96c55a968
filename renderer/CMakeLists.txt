add_library(skyproof_headers INTERFACE)
target_include_directories(skyproof_headers INTERFACE include)
target_link_libraries(skyproof_headers INTERFACE glm::glm)

skyproof_add_layer(formats   PUBLIC skyproof_headers fmt::fmt PRIVATE nlohmann_json::nlohmann_json)
skyproof_add_layer(assets    PUBLIC skyproof_formats Threads::Threads
                             PRIVATE skyproof::dep::storm skyproof::dep::deflate skyproof::dep::bz2 skyproof::dep::xxhash)
skyproof_add_layer(world     PUBLIC skyproof_assets)
skyproof_add_layer(sky       PUBLIC skyproof_world PRIVATE nlohmann_json::nlohmann_json)
skyproof_add_layer(store     PUBLIC skyproof_sky)
skyproof_add_layer(query     PUBLIC skyproof_store)
skyproof_add_layer(streaming PUBLIC skyproof_query)
skyproof_add_layer(frame     PUBLIC skyproof_streaming)
skyproof_add_layer(gl        PUBLIC skyproof_frame OpenGL::OpenGL PRIVATE OpenGL::EGL)
skyproof_add_layer(passes    PUBLIC skyproof_gl)
skyproof_add_layer(facade    PUBLIC skyproof_passes)

skyproof_embed(skyproof_gl skyproof::gl::builtInShader ${PROJECT_SOURCE_DIR}/shaders)
target_include_directories(skyproof_frame PUBLIC ${PROJECT_SOURCE_DIR}/shaders)

# What users link: every layer in one archive, behind the public headers alone.
add_library(skyproof_renderer STATIC)
foreach(layer formats assets world sky store query streaming frame gl passes facade)
  target_sources(skyproof_renderer PRIVATE $<TARGET_OBJECTS:skyproof_${layer}>)
endforeach()
set_target_properties(skyproof_renderer PROPERTIES OUTPUT_NAME skyproof EXPORT_NAME renderer LINKER_LANGUAGE CXX)
target_compile_features(skyproof_renderer PUBLIC cxx_std_20)
target_include_directories(skyproof_renderer PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(skyproof_renderer PUBLIC glm::glm
  PRIVATE fmt::fmt Threads::Threads OpenGL::OpenGL OpenGL::EGL
          skyproof::dep::storm skyproof::dep::deflate skyproof::dep::bz2 skyproof::dep::xxhash)
add_library(skyproof::renderer ALIAS skyproof_renderer)
