#version 330 core
#extension GL_ARB_shading_language_420pack : require

// Every shader is given these macros, from the scene's look. Each is 0 or 1.
//   CLIENT_WORLD  the client's fog and light     SPECULAR  highlights on the ground and on water
//   CLIENT_SKY    no halo and no horizon glow    SHADOWS   cast shadows
