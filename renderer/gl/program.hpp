#pragma once

#include <span>
#include <string>

#include <glm/glm.hpp>

#include <skyproof/capture.hpp>

#include "gl/objects.hpp"
#include "gl/shader_library.hpp"

namespace skyproof::gl {

class Program : public Handle {
public:
    /// Compiles and links a program, which `DrawnObject::program` calls `label`. Throws InputError, with the compiler's
    /// log, if a shader is wrong.
    Program(ShaderLibrary& library, const std::string& label, const std::string& vertexFile,
            const std::string& fragmentFile, const Defines& defines = {});
    Program(const ShaderSource& vertexSource, const ShaderSource& fragmentSource);

    /// A uniform's location, or -1 (which OpenGL ignores) if the compiler optimised it away. Throws InputError if
    /// neither shader declares it.
    GLint locationOf(const char* uniform) const;

private:
    std::string files_, source_;
};

void setUniform(GLuint program, GLint location, bool value);
void setUniform(GLuint program, GLint location, unsigned value);
void setUniform(GLuint program, GLint location, ObjectId value);
void setUniform(GLuint program, GLint location, float value);
void setUniform(GLuint program, GLint location, const glm::vec2& value);
void setUniform(GLuint program, GLint location, const glm::vec3& value);
void setUniform(GLuint program, GLint location, const glm::vec4& value);
void setUniform(GLuint program, GLint location, std::span<const glm::vec3> values);
void setUniform(GLuint program, GLint location, std::span<const glm::vec4> values);
void setUniform(GLuint program, GLint location, const glm::mat3& value);
void setUniform(GLuint program, GLint location, const glm::mat4& value);

/// A uniform of one program, with its location cached.
template <typename Value>
class Uniform {
public:
    Uniform(const Program& program, const char* name) : program_(program.name()), location_(program.locationOf(name)) {}

    void set(const Value& value) const { setUniform(program_, location_, value); }

private:
    GLuint program_;
    GLint location_;
};

}  // namespace skyproof::gl
