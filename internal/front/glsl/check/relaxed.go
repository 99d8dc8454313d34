package check

import (
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/types"
)

// The features of OpenGL that let it accept what is an error under relaxed rules.
const (
	lateLayouts   = "layouts that come from another shader or from the program's parameters"
	sharedStages  = "the linking of several shaders into one stage"
	aliasedInputs = "aliased vertex attributes"
)

// takesOpenGL reports whether the shader is written for OpenGL's own compiler, and not for SPIR-V.
func (c *Checker) takesOpenGL() bool { return c.Rules == dialect.OpenGL || c.Rules == dialect.Relaxed }

// lacks ends a message, if the shader was written for OpenGL, with the feature that it relies on.
func (c *Checker) lacks(feature string) string {
	if c.Rules != dialect.Relaxed {
		return ""
	}
	return "; Vulkan lacks " + feature
}

func (c *Checker) lacksAliases(storage types.Storage) string {
	if storage != types.Input || c.Stage != front.Vertex {
		return ""
	}
	return c.lacks(aliasedInputs)
}

// inputVertices returns the value of gl_VerticesIn in a shader that is compiled.
func (c *Checker) inputVertices(pos diag.Pos) expr {
	count := verticesIn(c.Layout.Get(types.InputPrimitive))
	if count == 0 {
		return c.errorf(pos, "gl_VerticesIn needs the input primitive first, as in 'layout(triangles) in'%s", c.lacks(lateLayouts))
	}
	return c.constant(types.Int, pos, uint64(count))
}
