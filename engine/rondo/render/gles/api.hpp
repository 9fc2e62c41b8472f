#pragma once

// A page's functions are linked by name, since looking any up would bring in all that WebGL has.
#ifdef __EMSCRIPTEN__
#define RONDO_GL_FIND(context, name) (&::gl##name)
#else
#define GL_GLES_PROTOTYPES 0
#define RONDO_GL_FIND(context, name) (context).find("gl" #name)
#endif
#include <GLES3/gl3.h>

// Only what WebGL 2 has too. A desktop links no driver: every function is looked up at run time.
// clang-format off
#define RONDO_GL_FUNCTIONS(X) \
    X(ActiveTexture, ACTIVETEXTURE) X(AttachShader, ATTACHSHADER) X(BindBuffer, BINDBUFFER) \
    X(BindFramebuffer, BINDFRAMEBUFFER) X(BindTexture, BINDTEXTURE) X(BindVertexArray, BINDVERTEXARRAY) \
    X(BlendFuncSeparate, BLENDFUNCSEPARATE) X(BlitFramebuffer, BLITFRAMEBUFFER) X(BufferData, BUFFERDATA) \
    X(Clear, CLEAR) X(ClearColor, CLEARCOLOR) \
    X(CompileShader, COMPILESHADER) X(CreateProgram, CREATEPROGRAM) X(CreateShader, CREATESHADER) \
    X(DeleteProgram, DELETEPROGRAM) X(DeleteShader, DELETESHADER) X(DeleteTextures, DELETETEXTURES) X(Disable, DISABLE) \
    X(DrawArraysInstanced, DRAWARRAYSINSTANCED) X(Enable, ENABLE) X(EnableVertexAttribArray, ENABLEVERTEXATTRIBARRAY) \
    X(Finish, FINISH) X(FramebufferTextureLayer, FRAMEBUFFERTEXTURELAYER) X(GenBuffers, GENBUFFERS) \
    X(GenFramebuffers, GENFRAMEBUFFERS) X(GenTextures, GENTEXTURES) X(GenVertexArrays, GENVERTEXARRAYS) \
    X(GetError, GETERROR) X(GetIntegerv, GETINTEGERV) X(GetProgramInfoLog, GETPROGRAMINFOLOG) \
    X(GetProgramiv, GETPROGRAMIV) X(GetShaderInfoLog, GETSHADERINFOLOG) X(GetString, GETSTRING) \
    X(GetUniformLocation, GETUNIFORMLOCATION) X(LinkProgram, LINKPROGRAM) X(ReadPixels, READPIXELS) \
    X(Scissor, SCISSOR) X(ShaderSource, SHADERSOURCE) X(TexParameteri, TEXPARAMETERI) X(TexStorage2D, TEXSTORAGE2D) \
    X(TexStorage3D, TEXSTORAGE3D) X(TexSubImage2D, TEXSUBIMAGE2D) X(TexSubImage3D, TEXSUBIMAGE3D) \
    X(Uniform1i, UNIFORM1I) X(Uniform4f, UNIFORM4F) X(Uniform4fv, UNIFORM4FV) X(UseProgram, USEPROGRAM) \
    X(VertexAttribDivisor, VERTEXATTRIBDIVISOR) X(VertexAttribIPointer, VERTEXATTRIBIPOINTER) \
    X(VertexAttribPointer, VERTEXATTRIBPOINTER) X(Viewport, VIEWPORT)
// clang-format on

namespace rondo::render::gles {

/// The functions of one context.
struct Api {
#define RONDO_DECLARE(name, upper) PFNGL##upper##PROC gl##name = nullptr;
    RONDO_GL_FUNCTIONS(RONDO_DECLARE)
#undef RONDO_DECLARE
};

}  // namespace rondo::render::gles
