#include "gl/program.hpp"

#include <algorithm>
#include <array>
#include <sstream>

#include <fmt/core.h>

#include <skyproof/error.hpp>

namespace skyproof::gl {

namespace {

std::string logOf(const Handle& object, PFNGLGETSHADERINFOLOGPROC getLog) {
    std::array<char, 4096> log{};
    getLog(object.name(), GLsizei(log.size()), nullptr, log.data());
    return log.data();
}

Handle compileShader(GLenum stage, const ShaderSource& source) {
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
        fmt::format("the shader {} does not compile:\n{}where{}", source.name, logOf(shader, glGetShaderInfoLog), key));
}

/// Whether a line that starts with "uniform" has this name before its semicolon.
bool declares(const std::string& source, std::string_view name) {
    std::istringstream lines(source);
    for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with("uniform ")) continue;
        line.resize(std::min(line.find(';'), line.size()));
        std::ranges::replace_if(line, [](char c) { return c == ',' || c == '['; }, ' ');
        if ((line + ' ').find(fmt::format(" {} ", name)) != std::string::npos) return true;
    }
    return false;
}

}  // namespace

Program::Program(ShaderLibrary& library, const std::string& label, const std::string& vertexFile,
                 const std::string& fragmentFile, const Defines& defines)
    : Program(library.assemble(label, vertexFile, defines), library.assemble(label, fragmentFile, defines)) {}

Program::Program(const ShaderSource& vertexSource, const ShaderSource& fragmentSource)
    : Handle(Kind::Program),
      files_(vertexSource.name + " and " + fragmentSource.name),
      source_(vertexSource.text + fragmentSource.text) {
    const Handle vertex = compileShader(GL_VERTEX_SHADER, vertexSource);
    const Handle fragment = compileShader(GL_FRAGMENT_SHADER, fragmentSource);
    glAttachShader(name(), vertex.name());
    glAttachShader(name(), fragment.name());
    glLinkProgram(name());
    GLint linked = GL_FALSE;
    glGetProgramiv(name(), GL_LINK_STATUS, &linked);
    if (linked != GL_TRUE) {
        throw InputError(fmt::format("the shaders {} do not link:\n{}", files_, logOf(*this, glGetProgramInfoLog)));
    }
}

GLint Program::locationOf(const char* uniform) const {
    const GLint location = glGetUniformLocation(name(), uniform);
    if (location >= 0 || declares(source_, uniform)) return location;
    throw InputError(fmt::format("the shaders {} declare no uniform named {}", files_, uniform));
}

void setUniform(GLuint program, GLint location, bool value) {
    glProgramUniform1i(program, location, int(value));
}

void setUniform(GLuint program, GLint location, unsigned value) {
    glProgramUniform1ui(program, location, value);
}

void setUniform(GLuint program, GLint location, ObjectId value) {
    setUniform(program, location, unsigned(value));
}

void setUniform(GLuint program, GLint location, float value) {
    glProgramUniform1f(program, location, value);
}

void setUniform(GLuint program, GLint location, const glm::vec2& value) {
    glProgramUniform2f(program, location, value.x, value.y);
}

void setUniform(GLuint program, GLint location, const glm::vec3& value) {
    setUniform(program, location, std::span(&value, 1));
}

void setUniform(GLuint program, GLint location, const glm::vec4& value) {
    setUniform(program, location, std::span(&value, 1));
}

void setUniform(GLuint program, GLint location, std::span<const glm::vec3> values) {
    glProgramUniform3fv(program, location, GLsizei(values.size()), &values.front().x);
}

void setUniform(GLuint program, GLint location, std::span<const glm::vec4> values) {
    glProgramUniform4fv(program, location, GLsizei(values.size()), &values.front().x);
}

void setUniform(GLuint program, GLint location, const glm::mat3& value) {
    glProgramUniformMatrix3fv(program, location, 1, GL_FALSE, &value[0].x);
}

void setUniform(GLuint program, GLint location, const glm::mat4& value) {
    glProgramUniformMatrix4fv(program, location, 1, GL_FALSE, &value[0].x);
}

}  // namespace skyproof::gl
