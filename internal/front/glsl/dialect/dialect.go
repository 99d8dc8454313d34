// Package dialect says which GLSL a shader is written in: version, profile, stage, rules and extensions.
package dialect

import "github.com/goshade/goshade/internal/front"

// Rules says whose variant of the language applies.
type Rules uint8

// The rules.
const (
	Vulkan      Rules = iota // GL_KHR_vulkan_glsl
	OpenGLSPIRV              // GL_ARB_gl_spirv
	OpenGL                   // plain OpenGL and OpenGL ES, for checking only
	Relaxed                  // source written for OpenGL, compiled for Vulkan
)

// Profile is the word after the number in #version, or what its absence implies.
type Profile uint8

// The profiles. Desktop versions before 1.40 are Compatibility, and 1.00 is ES.
const (
	Core Profile = iota
	Compatibility
	ES
)

// Dialect is the language at one point of a shader.
type Dialect struct {
	Rules   Rules
	Stage   front.Stage
	Profile Profile
	Version uint16 // as in #version
	Enabled ExtensionSet
}

// Extension is a GLSL extension. Zero is none.
type Extension uint16

// ExtensionSet is a set of extensions.
type ExtensionSet [6]uint64

// Has reports whether the set holds the extension.
func (s *ExtensionSet) Has(e Extension) bool { return s[e/64]>>(e%64)&1 != 0 }

// Add puts the extension in the set.
func (s *ExtensionSet) Add(e Extension) { s[e/64] |= 1 << (e % 64) }
