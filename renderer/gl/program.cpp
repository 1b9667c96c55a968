#include "gl/program.hpp"

#include <array>

#include <fmt/core.h>

#include <skyproof/error.hpp>

namespace skyproof::gl {

namespace {

std::string logOf(const Handle& object, PFNGLGETSHADERINFOLOGPROC getLog) {
    std::array<char, 4096> log{};
    getLog(object.name(), GLsizei(log.size()), nullptr, log.data());
    return log.data();
}

Handle compileShader(GLenum stage, const std::string& file, const ShaderSource& source) {
    Handle shader(Kind::Shader, stage);
    const char* text = source.text.c_str();
    glShaderSource(shader.name(), 1, &text, nullptr);
    glCompileShader(shader.name());
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader.name(), GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_TRUE) return shader;

    std::string key;
    for (std::size_t i = 0; i < source.files.size(); ++i) key += fmt::format("\n  file {} is {}", i, source.files[i]);
    throw InputError(
        fmt::format("the shader {} does not compile:\n{}where{}", file, logOf(shader, glGetShaderInfoLog), key));
}

}  // namespace

Program::Program(const ShaderLibrary& library, const std::string& vertexFile, const std::string& fragmentFile,
                 const Defines& defines)

    : Program(vertexFile, library.assemble(vertexFile, defines), fragmentFile,
              library.assemble(fragmentFile, defines)) {}

Program::Program(const std::string& vertexFile, const ShaderSource& vertexSource, const std::string& fragmentFile,
                 const ShaderSource& fragmentSource)
    : Handle(Kind::Program) {
    const Handle vertex = compileShader(GL_VERTEX_SHADER, vertexFile, vertexSource);
    const Handle fragment = compileShader(GL_FRAGMENT_SHADER, fragmentFile, fragmentSource);
    glAttachShader(name(), vertex.name());
    glAttachShader(name(), fragment.name());
    glLinkProgram(name());
    GLint linked = GL_FALSE;
    glGetProgramiv(name(), GL_LINK_STATUS, &linked);
    if (linked != GL_TRUE) {
        throw InputError(fmt::format("the shaders {} and {} do not link:\n{}", vertexFile, fragmentFile,
                                     logOf(*this, glGetProgramInfoLog)));
    }
}

void Program::set(const char* uniform, int value) const {
    glProgramUniform1i(name(), find(uniform), value);
}
void Program::set(const char* uniform, unsigned value) const {
    glProgramUniform1ui(name(), find(uniform), value);
}
void Program::set(const char* uniform, float value) const {
    glProgramUniform1f(name(), find(uniform), value);
}
void Program::set(const char* uniform, const glm::vec3& value) const {
    set(uniform, std::span(&value, 1));
}
void Program::set(const char* uniform, const glm::vec4& value) const {
    set(uniform, std::span(&value, 1));
}

void Program::set(const char* uniform, const glm::vec2& value) const {
    glProgramUniform2f(name(), find(uniform), value.x, value.y);
}

void Program::set(const char* uniform, std::span<const glm::vec3> values) const {
    glProgramUniform3fv(name(), find(uniform), GLsizei(values.size()), reinterpret_cast<const float*>(values.data()));
}

void Program::set(const char* uniform, std::span<const glm::vec4> values) const {
    glProgramUniform4fv(name(), find(uniform), GLsizei(values.size()), reinterpret_cast<const float*>(values.data()));
}

void Program::set(const char* uniform, const glm::mat3& value) const {
    glProgramUniformMatrix3fv(name(), find(uniform), 1, GL_FALSE, &value[0].x);
}

void Program::set(const char* uniform, const glm::mat4& value) const {
    glProgramUniformMatrix4fv(name(), find(uniform), 1, GL_FALSE, &value[0].x);
}

}  // namespace skyproof::gl
