package hlsl

import (
	"github.com/goshade/goshade/internal/back/stage"
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/layout"
)

const (
	registerBytes = 16
	maxRegisters  = 4096 // in a constant buffer
)

// gap is bytes that a struct must fill before a member.
type gap struct{ start, end int }

// packer lays types out as a constant buffer does: a struct, a matrix and each element of an array start a
// register, nothing else straddles one, and what follows may use the rest of the last.
type packer struct {
	sizes   map[*analysis.Type]int
	padding map[ir.ID]map[int]gap // by struct and member
}

// size returns a type's size, or -1 if no declaration has the module's layout.
func (p *packer) size(t *analysis.Type) int {
	if p.sizes == nil {
		p.sizes, p.padding = map[*analysis.Type]int{}, map[ir.ID]map[int]gap{}
	}
	size, known := p.sizes[t]
	if !known {
		size = p.measure(t)
		p.sizes[t] = size
	}
	return size
}

func (p *packer) measure(t *analysis.Type) int {
	bytes := analysis.Bytes(t.Component())
	count, element, stride := t.Len, 0, int(t.Declared.Stride)
	switch t.Kind {
	case analysis.Number:
		return bytes
	case analysis.Vector:
		return count * bytes
	case analysis.Struct:
		return p.measureStruct(t)
	case analysis.Array:
		element = p.size(t.Elem)
	case analysis.Matrix:
		if element = t.Elem.Len * bytes; t.Declared.RowMajor {
			count, element = t.Elem.Len, t.Len*bytes
		}
	}
	if element <= 0 || count == 0 || stride != layout.RoundUp(element, registerBytes) {
		return -1
	}
	return (count-1)*stride + element
}

func (p *packer) measureStruct(t *analysis.Type) (end int) {
	for i, member := range t.Members {
		size := p.size(member.Type)
		if size <= 0 || member.Offset < end || place(member.Type, size, member.Offset) != member.Offset {
			return -1
		}
		if place(member.Type, size, end) != member.Offset {
			if p.padding[t.ID] == nil {
				p.padding[t.ID] = map[int]gap{}
			}
			p.padding[t.ID][i] = gap{end, member.Offset}
		}
		end = member.Offset + size
	}
	return end
}

// place returns where a member goes if the one before it ends at end.
func place(t *analysis.Type, size, end int) int {
	if t.Kind == analysis.Number || t.Kind == analysis.Vector {
		if end = layout.RoundUp(end, analysis.Bytes(t.Component())); end%registerBytes+size <= registerBytes {
			return end
		}
	}
	return layout.RoundUp(end, registerBytes)
}

func constantBuffers(info *stage.Memory) (list []analysis.Variable) {
	for _, id := range info.Module.Sections[ir.Globals] {
		if class := grammar.StorageClass(info.Module.Arg(id, 0)); info.Module.Op(id) == grammar.OpVariable &&
			(class == grammar.StorageClassUniform || class == grammar.StorageClassPushConstant) && !info.IsStorage(info.Module.Type(id)) {
			list = append(list, info.Variable(id))
		}
	}
	return list
}

// packConstantBuffers turns into an array of registers each constant buffer that cannot be declared as it is, and
// those that share a binding, as two cannot have one register.
func packConstantBuffers(info *stage.Memory) error {
	m := info.Module
	var p packer
	var raw [][]ir.ID
	sharing := map[[3]analysis.Optional][]ir.ID{}
	slotOf := func(v analysis.Variable) [3]analysis.Optional {
		return [...]analysis.Optional{v.Set, v.Binding, {Value: uint32(v.Count.Value), Set: v.Arrayed}}
	}
	buffers := constantBuffers(info)
	for _, v := range buffers {
		if v.Type.Size > maxRegisters*registerBytes {
			return legalize.Refuse(m, v.ID, "a uniform buffer of more than 64 KiB", "")
		}
		sharing[slotOf(v)] = append(sharing[slotOf(v)], v.ID)
	}
	for _, v := range buffers {
		if group := sharing[slotOf(v)]; group[0] == v.ID && (len(group) > 1 || p.size(v.Type) < 0) {
			if raw = append(raw, group); v.Class == grammar.StorageClassPushConstant { // so that its words come in fours
				legalize.PushConstantsToBuffer(m, 0, 0)
			}
		}
	}
	return legalize.ViewsToWords(m, raw)
}

// findPadding notes the gaps in the structs that constant buffers hold.
func (s *structs) findPadding(st *stage.Stage) {
	var p packer
	for _, v := range constantBuffers(st.Info) {
		p.size(v.Type)
	}
	s.padding = p.padding
}
