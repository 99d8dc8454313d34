package reflection

import (
	"cmp"
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

func (r *reflector) findUses() {
	m := r.m
	r.uses = make([][]ir.ID, m.Len())
	namedBy := make([]ir.ID, m.Len())
	for _, f := range m.Functions {
		for _, block := range f.Blocks {
			for _, id := range block.Insts {
				for _, ref := range m.Refs(id) {
					if op := m.Op(ref); namedBy[ref] != f.ID && (op == grammar.OpFunction || isVariable(op)) {
						namedBy[ref], r.uses[f.ID] = f.ID, append(r.uses[f.ID], ref)
					}
				}
			}
		}
	}
}

func (r *reflector) entryPoint(id ir.ID) {
	m := r.m
	e := EntryPoint{Function: m.Arg(id, 1), Name: m.Text(id, 2), Model: grammar.ExecutionModel(m.Arg(id, 0))}
	mark := len(r.EntryPoints) + 1
	for stack := []ir.ID{e.Function}; len(stack) > 0; {
		next := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; r.reached[next] != mark {
			r.reached[next], stack = mark, append(stack, r.uses[next]...)
		}
	}
	for _, listed := range m.Refs(id) {
		class := grammar.StorageClass(m.Arg(listed, 0))
		if !isVariable(m.Op(listed)) || class != grammar.StorageClassInput && class != grammar.StorageClassOutput {
			continue
		}
		v := r.variable(listed)
		if v.Used = r.reached[listed] == mark; class == grammar.StorageClassInput {
			e.Inputs = append(e.Inputs, v)
		} else {
			e.Outputs = append(e.Outputs, v)
		}
	}
	slices.SortStableFunc(e.Inputs, byLocation)
	slices.SortStableFunc(e.Outputs, byLocation)
	e.WorkgroupSize = r.workgroupSize(&e)
	r.EntryPoints = append(r.EntryPoints, e)
}

// byLocation puts what has no location last.
func byLocation(a, b Variable) int {
	key := func(v Variable) uint64 {
		if !v.Location.Set {
			return 1 << 63
		}
		return uint64(v.Location.Value)<<16 | uint64(v.Component.Value&0xffff)
	}
	return cmp.Compare(key(a), key(b))
}

func (r *reflector) workgroupSize(e *EntryPoint) []Extent {
	m := r.m
	switch e.Model {
	case grammar.ExecutionModelGLCompute, grammar.ExecutionModelKernel, grammar.ExecutionModelTaskEXT, grammar.ExecutionModelMeshEXT,
		grammar.ExecutionModelTaskNV, grammar.ExecutionModelMeshNV:
	default:
		return nil
	}
	if size := r.sizeConstant; size != 0 { // it overrides the execution modes
		if op := m.Op(size); op == grammar.OpConstantComposite || op == grammar.OpSpecConstantComposite {
			return []Extent{r.extent(m.Arg(size, 0)), r.extent(m.Arg(size, 1)), r.extent(m.Arg(size, 2))}
		}
		values, specialized := r.defaults[size], ir.IsSpecConstant(m.Op(size))
		return []Extent{{values[0], specialized, Optional{}}, {values[1], specialized, Optional{}}, {values[2], specialized, Optional{}}}
	}
	for _, id := range m.Sections[ir.ExecutionModes] {
		if ir.SectionOf(m.Op(id)) != ir.ExecutionModes || m.Arg(id, 0) != e.Function {
			continue
		}
		x, y, z := m.Arg(id, 2), m.Arg(id, 3), m.Arg(id, 4)
		switch grammar.ExecutionMode(m.Arg(id, 1)) {
		case grammar.ExecutionModeLocalSize:
			return []Extent{{Value: uint64(x)}, {Value: uint64(y)}, {Value: uint64(z)}}
		case grammar.ExecutionModeLocalSizeId:
			return []Extent{r.extent(x), r.extent(y), r.extent(z)}
		}
	}
	return nil
}
