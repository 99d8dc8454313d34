package reflection

import (
	"strings"

	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// DefaultBlockName names the block that holds the loose uniforms of a shader written for
// OpenGL. It is the name that glslang gives it too, so host code may know it.
const DefaultBlockName = "gl_DefaultUniformBlock"

// Vulkan has no initial values for uniforms. They are noted in OpSourceExtension, which,
// unlike a decoration with text, needs nothing of a device.
const initialPrefix = "initial "

// InitialNote returns the text that records a loose uniform's initial value, given as JSON.
func InitialNote(name, value string) string { return initialPrefix + name + "=" + value }

// InitialValues returns the JSON that a module has noted for the members of a struct, by name.
// Only the default block has any.
func InitialValues(m *ir.Module, block *analysis.Type) map[string]string {
	if block.StructName != DefaultBlockName {
		return nil
	}
	values := map[string]string{}
	for _, id := range m.Sections[ir.Sources] {
		if m.Op(id) != grammar.OpSourceExtension {
			continue
		}
		if note, found := strings.CutPrefix(m.Text(id, 0), initialPrefix); found {
			name, value, _ := strings.Cut(note, "=")
			values[name] = value
		}
	}
	return values
}
