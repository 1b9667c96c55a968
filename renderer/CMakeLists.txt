add_library(skyproof_headers INTERFACE)
target_include_directories(skyproof_headers INTERFACE include)
target_link_libraries(skyproof_headers INTERFACE glm::glm)

skyproof_add_layer(formats   PUBLIC skyproof_headers fmt::fmt)
skyproof_add_layer(assets    PUBLIC skyproof_formats Threads::Threads PRIVATE skyproof::dep::storm skyproof::dep::xxhash)
skyproof_add_layer(world     PUBLIC skyproof_assets)
skyproof_add_layer(sky       PUBLIC skyproof_world PRIVATE nlohmann_json::nlohmann_json)
skyproof_add_layer(query     PUBLIC skyproof_sky)
skyproof_add_layer(streaming PUBLIC skyproof_query)
skyproof_add_layer(frame     PUBLIC skyproof_streaming)
skyproof_add_layer(gl        PUBLIC skyproof_frame OpenGL::OpenGL PRIVATE OpenGL::EGL)
skyproof_add_layer(passes    PUBLIC skyproof_gl)
skyproof_add_layer(facade    PUBLIC skyproof_passes)

skyproof_embed(skyproof_gl skyproof::gl::builtInShader ${PROJECT_SOURCE_DIR}/shaders)
target_include_directories(skyproof_gl PUBLIC ${PROJECT_SOURCE_DIR}/shaders)

add_library(skyproof::renderer ALIAS skyproof_facade)
