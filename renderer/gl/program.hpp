#pragma once

#include <span>
#include <string>

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

#include <skyproof/capture.hpp>

#include "gl/objects.hpp"
#include "gl/shader_library.hpp"

namespace skyproof::gl {

class Program : public Handle {
public:
    /// Throws InputError, with the compiler's log, if a shader is wrong.
    Program(const ShaderLibrary& library, const std::string& vertexFile, const std::string& fragmentFile,
            const Defines& defines = {});
    Program(const std::string& vertexFile, const ShaderSource& vertexSource, const std::string& fragmentFile,
            const ShaderSource& fragmentSource);

    /// Sets a uniform. One that the shader does not use is ignored.
    void set(const char* uniform, int value) const;
    void set(const char* uniform, unsigned value) const;
    void set(const char* uniform, ObjectId value) const { set(uniform, unsigned(value)); }
    void set(const char* uniform, float value) const;
    void set(const char* uniform, const glm::vec2& value) const;
    void set(const char* uniform, const glm::vec3& value) const;
    void set(const char* uniform, const glm::vec4& value) const;
    void set(const char* uniform, std::span<const glm::vec3> values) const;
    void set(const char* uniform, std::span<const glm::vec4> values) const;
    void set(const char* uniform, const glm::mat3& value) const;
    void set(const char* uniform, const glm::mat4& value) const;

private:
    GLint find(const char* uniform) const { return glGetUniformLocation(name(), uniform); }
};

}  // namespace skyproof::gl
