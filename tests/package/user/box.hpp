// The host's own drawing: a magenta cube, in plain OpenGL.
#pragma once

#include <GL/glcorearb.h>
#include <glm/gtc/type_ptr.hpp>

class Box {
public:
    Box() {
        // Each of the six faces is two triangles, made from the vertex's number alone.
        attach(GL_VERTEX_SHADER, R"(#version 330
            uniform mat4 clipFromModel;
            void main() {
                int face = gl_VertexID / 6, inFace = gl_VertexID % 3 + gl_VertexID / 3 % 2;
                vec3 corner = vec3(face % 2, inFace % 2, inFace / 2);
                corner = face < 2 ? corner : face < 4 ? corner.yzx : corner.zxy;
                gl_Position = clipFromModel * vec4(2.0 * corner - 1.0, 1.0);
            })");
        attach(GL_FRAGMENT_SHADER, R"(#version 330
            out vec4 colour;
            void main() { colour = vec4(1.0, 0.0, 1.0, 1.0); })");
        glLinkProgram(program_);
        glGenVertexArrays(1, &vertices_);
    }
    Box(const Box&) = delete;
    Box& operator=(const Box&) = delete;
    ~Box() {
        glDeleteVertexArrays(1, &vertices_);
        glDeleteProgram(program_);
    }

    void draw(const glm::mat4& clipFromModel) const {
        glUseProgram(program_);
        glUniformMatrix4fv(glGetUniformLocation(program_, "clipFromModel"), 1, GL_FALSE, glm::value_ptr(clipFromModel));
        glBindVertexArray(vertices_);
        glDrawArrays(GL_TRIANGLES, 0, 36);
    }

private:
    void attach(GLenum stage, const char* source) const {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program_, shader);
        glDeleteShader(shader);
    }

    GLuint program_ = glCreateProgram(), vertices_ = 0;
};
