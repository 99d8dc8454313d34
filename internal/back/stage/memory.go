package stage

import (
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Memory says what kind of memory pointers lead to. It reads the decorations of each block once, as they may be many.
type Memory struct {
	*analysis.Info
	blocks map[ir.ID]qualifiers
}

type qualifiers struct{ storage, coherent bool }

// With adapts a pass that needs a description of the module as it is by then.
func (s *Stage) With(pass func(*Memory) error) legalize.Pass {
	return func(*ir.Module) error {
		s.refresh()
		return pass(s.Info)
	}
}

func (s *Stage) refresh() {
	s.Info.Refresh()
	clear(s.Info.blocks)
}

func (m *Memory) qualifiers(target ir.ID) qualifiers {
	q, known := m.blocks[target]
	if !known {
		for d := range m.Index.Decorations(target) {
			q.storage = q.storage || d.Kind == grammar.DecorationBufferBlock
			q.coherent = q.coherent || d.Kind == grammar.DecorationCoherent || d.Kind == grammar.DecorationVolatile
		}
		m.blocks[target] = q
	}
	return q
}

// IsStorage reports whether the pointer type of a variable is that of a storage buffer, or is a buffer reference.
func (m *Memory) IsStorage(pointer ir.ID) bool {
	class := m.Module.StorageClass(pointer)
	return class == grammar.StorageClassStorageBuffer || class == grammar.StorageClassPhysicalStorageBuffer ||
		class == grammar.StorageClassUniform && m.qualifiers(m.Type(pointer).Elem.Innermost().ID).storage
}

// IsCoherent reports whether other invocations must see what is written to a resource while they run.
// Vulkan's memory model marks accesses instead, so under that every resource counts.
func (m *Memory) IsCoherent(variable ir.ID) bool {
	return grammar.MemoryModel(m.Module.Arg(m.Module.Sections[ir.MemoryModel][0], 1)) == grammar.MemoryModelVulkan ||
		m.qualifiers(variable).coherent || m.qualifiers(m.TypeOf(variable).Elem.Innermost().ID).coherent
}
