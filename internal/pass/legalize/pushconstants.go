package legalize

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/layout"
)

// PushConstantsToBuffer turns the push constants into a uniform buffer with the same layout, which may
// be tighter than std140. It returns the variable, or zero if there are none.
func PushConstantsToBuffer(m *ir.Module, set, binding uint32) (variable ir.ID) {
	const from, to = grammar.StorageClassPushConstant, grammar.StorageClassUniform
	isPushed := func(typ ir.ID) bool { return m.Op(typ) == grammar.OpTypePointer && m.StorageClass(typ) == from }
	if !slices.ContainsFunc(m.Sections[ir.Globals], isPushed) {
		return 0
	}
	for _, id := range m.Sections[ir.Globals] { // pointer types may be repeated, so each can change in place
		if m.Op(id) == grammar.OpVariable && grammar.StorageClass(m.Arg(id, 0)) == from {
			variable, m.Args(id)[0] = id, ir.Word(to)
			m.Decorate(id, grammar.DecorationDescriptorSet, ir.Word(set))
			m.Decorate(id, grammar.DecorationBinding, ir.Word(binding))
		} else if isPushed(id) {
			m.Args(id)[0] = ir.Word(to)
		}
	}
	m.Reintern()
	return variable
}

// FitsUniformBuffer reports whether every Vulkan device takes a layout in a uniform buffer: each array, matrix
// and struct starts a row of 16 bytes and has its last row to itself.
func FitsUniformBuffer(t *analysis.Type) bool {
	const row = 16
	if t.Kind == analysis.Array || t.Kind == analysis.Matrix {
		return t.Declared.Stride%row == 0 && FitsUniformBuffer(t.Elem)
	}
	end := 0
	for _, i := range ByOffset(t) {
		member := t.Members[i]
		isComposite := member.Kind != analysis.Number && member.Kind != analysis.Vector && member.Kind != analysis.Pointer
		if member.Offset < end || isComposite && member.Offset%row != 0 || !FitsUniformBuffer(member.Type) {
			return false
		}
		if isComposite {
			end = layout.RoundUp(member.Offset+member.Size, row)
		}
	}
	return true
}
