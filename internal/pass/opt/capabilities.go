package opt

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/features"
	"github.com/goshade/goshade/internal/spv/ir"
)

// pruneCapabilities drops the capabilities and extensions that only removed code needed.
// Producers differ in what they declare, and optimizing must not ask more of a device:
// if the deriver would add anything, the declarations stay as they were.
func pruneCapabilities(m *ir.Module, deriver *features.Deriver) {
	capabilities, extensions := &m.Sections[ir.Capabilities], &m.Sections[ir.Extensions]
	if len(*capabilities)+len(*extensions) <= 1 {
		return
	}
	declared := append(append(make([]ir.ID, 0, 32), *capabilities...), *extensions...)
	count, firstNew := len(*capabilities), ir.ID(m.Len())
	model := m.Sections[ir.MemoryModel][0]
	addressing := m.Arg(model, 0)

	deriver.Prune(m)
	isNew := func(id ir.ID) bool { return id >= firstNew }
	if slices.ContainsFunc(*capabilities, isNew) || slices.ContainsFunc(*extensions, isNew) {
		*capabilities, *extensions = append((*capabilities)[:0], declared[:count]...), append((*extensions)[:0], declared[count:]...)
		m.Args(model)[0] = addressing
		m.Reintern()
	}
}
