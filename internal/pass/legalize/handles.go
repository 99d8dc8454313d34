package legalize

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// SettleHandles leaves only those parameters for resources whose type in another language follows from their own
// use: single textures and samplers. Storage images, arrays of resources, buffers and whatever else the caller
// chooses go, as by SpecializeCalls. So do all textures and samplers, if one that takes part in a depth comparison
// is passed to a function that makes none. Call it after SplitSamplers.
func SettleHandles(m *ir.Module, chosen func(paramType ir.ID) bool) error {
	disagrees := comparisonsDisagree(m)
	return SpecializeCalls(m, func(typ ir.ID) bool {
		if m.Op(typ) == grammar.OpTypePointer && m.StorageClass(typ) == grammar.StorageClassUniformConstant {
			typ = m.Pointee(typ)
		}
		switch class := m.StorageClass(typ); {
		case isHandle(m, typ):
			return disagrees || m.IsArray(typ) || m.Op(typ) == grammar.OpTypeImage && m.Arg(typ, imageSampled) != 1 || chosen(typ)
		case m.Op(typ) == grammar.OpTypePointer:
			return IsBufferClass(class) && class != grammar.StorageClassPhysicalStorageBuffer || chosen(typ)
		}
		return false
	})
}

// comparisonsDisagree reports whether an argument takes part in a depth comparison and its parameter does not.
func comparisonsDisagree(m *ir.Module) bool {
	params := map[ir.ID][]ir.ID{}
	for _, f := range m.Functions {
		if slices.ContainsFunc(f.Params, func(param ir.ID) bool { return isHandle(m, m.Type(param)) }) {
			params[f.ID] = f.Params
		}
	}
	if len(params) == 0 {
		return false
	}
	compared := analysis.DepthCompared(m, m.Functions)
	return anyInst(m, func(id ir.ID) bool {
		for i := 1; m.Op(id) == grammar.OpFunctionCall && i < len(m.Args(id)); i++ {
			if isHandle(m, m.Type(m.Arg(id, i))) && compared[HandleRoot(m, m.Arg(id, i))] != compared[params[m.Arg(id, 0)][i-1]] {
				return true
			}
		}
		return false
	})
}

// isHandle reports whether a type is an image, a sampler or an array of them, or a pointer to one of those.
func isHandle(m *ir.Module, typ ir.ID) bool {
	if m.Op(typ) == grammar.OpTypePointer {
		return m.StorageClass(typ) == grammar.StorageClassUniformConstant
	}
	op := m.Op(m.WithoutArrays(typ))
	return op == grammar.OpTypeImage || op == grammar.OpTypeSampler || op == grammar.OpTypeSampledImage
}

// HandleRoot returns the variable or parameter that an image or a sampler, or a pointer to one or to a texel, comes from.
func HandleRoot(m *ir.Module, handle ir.ID) ir.ID {
	for derivesHandle(m.Op(handle)) {
		handle = m.Arg(handle, 0)
	}
	return handle
}

func derivesHandle(op grammar.Op) bool {
	return op == grammar.OpLoad || op == grammar.OpCopyObject || op == grammar.OpImageTexelPointer || op == grammar.OpSampledImage ||
		op == grammar.OpImage || ir.IsChain(op)
}

// maxExpandedResources is more than shader model 5.0 has registers.
const maxExpandedResources = 256

// ExpandResourceIndexing leaves only constant indexes into arrays of resources. An instruction that uses a
// resource which is picked at run time becomes a call to a function that switches on the index.
func ExpandResourceIndexing(m *ir.Module) error {
	if !anyInst(m, func(id ir.ID) bool { return picksResource(m, id) }) {
		return nil
	}
	if err := SpecializeCalls(m, func(typ ir.ID) bool { return isHandle(m, typ) }); err != nil {
		return err
	}
	x := indexExpander{e: edit(m)}
	for i := 0; i < len(m.Functions) && x.err == nil; i++ { // the new ones too, which may have a second index
		x.e.rewriteIn(m.Functions[i], x.visit)
	}
	if x.err == nil {
		x.e.finish()
	}
	return x.err
}

// picksResource reports whether an instruction indexes an array of resources at run time.
func picksResource(m *ir.Module, id ir.ID) bool {
	return ir.IsChain(m.Op(id)) && len(m.Args(id)) > 1 && !ir.IsConstant(m.Op(m.Arg(id, 1))) &&
		m.Op(m.Arg(id, 0)) == grammar.OpVariable && m.IsArray(m.Pointee(m.Type(m.Arg(id, 0)))) && namesResource(m, id)
}

// namesResource reports whether a value is a resource, or a pointer into one.
func namesResource(m *ir.Module, id ir.ID) bool {
	typ, class := m.Type(id), m.StorageClass(m.Type(id))
	return isHandle(m, typ) || m.Op(typ) == grammar.OpTypePointer &&
		(class == grammar.StorageClassUniform || class == grammar.StorageClassStorageBuffer || class == grammar.StorageClassImage)
}

type indexExpander struct {
	e   *editor
	err error
}

// inputs walks the instructions that lead from resource variables to id. It returns one of them that picks a resource
// at run time, if there is one, and adds the other values that they use to a list.
func (x *indexExpander) inputs(id ir.ID, list *[]ir.ID) (pick ir.ID) {
	e := x.e
	if picksResource(e.Module, id) {
		pick = id
	}
	for _, operand := range e.Refs(id) {
		switch op := e.Op(operand); {
		case derivesHandle(op) && namesResource(e.Module, operand):
			pick = max(pick, x.inputs(operand, list))
		case e.Type(operand) != 0 && !ir.IsConstant(op) && op != grammar.OpVariable && !slices.Contains(*list, operand):
			*list = append(*list, operand)
		}
	}
	return pick
}

func (x *indexExpander) visit(id ir.ID) (keep bool) {
	e := x.e
	if namesResource(e.Module, id) || e.Op(id) == grammar.OpFunctionCall {
		return true
	}
	var args []ir.ID
	pick := x.inputs(id, &args)
	if pick == 0 {
		return true
	}
	index, count := e.Arg(pick, 1), e.PartCount(e.Pointee(e.Type(e.Arg(pick, 0))))
	if count == 0 || count > maxExpandedResources || e.Width(e.Type(index)) != 32 {
		x.err = Refuse(e.Module, id, "an array of resources that is unbounded or very long", "")
		return true
	}
	result := e.Type(id)
	if result == 0 {
		result = e.Void()
	}
	helper := e.helper("use_"+e.index.Name(e.Arg(pick, 0)), 0, result, e.typesOf(args), func(h *editor, params []ir.ID) ir.ID {
		selector := params[slices.Index(args, index)]
		h.Name(selector, "index")
		return h.switchOver(selector, count, result, func(i int) ir.ID {
			return h.repeat(id, func(value ir.ID) ir.ID {
				if value == index {
					return h.Const(h.Type(index), uint64(i))
				}
				if at := slices.Index(args, value); at >= 0 {
					return params[at]
				}
				return value
			})
		})
	})
	e.Define(id, grammar.OpFunctionCall, result, append([]ir.Word{helper}, args...)...)
	return true
}

// repeat emits a copy of an instruction and of those that lead to its resources, with their other operands substituted.
func (e *editor) repeat(id ir.ID, substitute func(value ir.ID) ir.ID) ir.ID {
	twin := e.Copy(e.Module, id)
	for i, operand := range e.Refs(id) {
		if derivesHandle(e.Op(operand)) && namesResource(e.Module, operand) {
			operand = e.repeat(operand, substitute)
		} else {
			operand = substitute(operand)
		}
		e.Args(twin)[i] = operand
	}
	e.Place(twin)
	return twin
}

// switchOver emits a case for each number below count, of which the last is the default. It returns their result, if any.
func (e *editor) switchOver(selector ir.ID, count int, result ir.ID, body func(i int) ir.ID) ir.ID {
	labels, merge := collect(count, func(int) ir.ID { return e.NewLabel() }), e.NewLabel()
	targets := []ir.Word{selector, labels[count-1]}
	for i, label := range labels[:count-1] {
		targets = append(targets, ir.Word(i), label)
	}
	e.Emit(grammar.OpSelectionMerge, 0, merge, 0)
	e.Emit(grammar.OpSwitch, 0, targets...)
	var incoming []ir.Word
	for i, label := range labels {
		e.Start(label)
		incoming = append(incoming, body(i), label)
		e.Branch(merge)
	}
	if e.Start(merge); result == e.Void() {
		return 0
	}
	return e.Emit(grammar.OpPhi, result, incoming...)
}
