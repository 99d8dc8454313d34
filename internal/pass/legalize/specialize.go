package legalize

import (
	"encoding/binary"
	"slices"

	"github.com/goshade/goshade/internal/pass/offsets"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// maxSpecializedGrowth bounds the instructions that copies of functions may add, which could be exponential.
const maxSpecializedGrowth = 1 << 20

// SpecializeCalls removes the parameters of the chosen types: pointers, images and samplers that a language
// cannot pass. A function is copied for each global variable that it is given, and uses the variable directly;
// indexes that are not constants become parameters. A parameter stays where its argument leads to no global.
func SpecializeCalls(m *ir.Module, chosen func(paramType ir.ID) bool) error {
	hasChosen := func(f *ir.Function) bool {
		return slices.ContainsFunc(f.Params, func(param ir.ID) bool { return chosen(m.Type(param)) })
	}
	if !slices.ContainsFunc(m.Functions, hasChosen) {
		return nil
	}
	s := specializer{e: edit(m), chosen: chosen, originals: map[ir.ID]*ir.Function{}, made: map[string]*ir.Function{}}
	for _, f := range m.Functions {
		s.originals[f.ID] = f
	}
	s.reached = []*ir.Function{entryFunction(m)}
	limit := m.Len() + maxSpecializedGrowth
	for i := 0; i < len(s.reached); i++ {
		for _, block := range s.reached[i].Blocks {
			for _, id := range block.Insts {
				if m.Op(id) == grammar.OpFunctionCall {
					s.redirect(id)
				}
				if m.Len() > limit {
					return Refuse(m, id, "so many different combinations of resources passed to functions", "")
				}
			}
		}
	}
	m.Functions = s.reached
	s.e.finish()
	return nil
}

type specializer struct {
	e         *editor
	chosen    func(paramType ir.ID) bool
	originals map[ir.ID]*ir.Function
	made      map[string]*ir.Function // by callee and bindings
	reached   []*ir.Function
}

// binding says how a copy of a function finds what was a parameter. The zero value keeps the parameter.
type binding struct {
	variable ir.ID
	indexes  []ir.ID
	shared   []int // by index: one more than the position of the argument that has it, or zero for a constant
	loaded   bool  // the parameter is the image or sampler, and not a pointer to it
}

func (s *specializer) bindingOf(arg ir.ID) (b binding) {
	e := s.e
	if !s.chosen(e.Type(arg)) {
		return binding{}
	}
	for e.Op(arg) == grammar.OpCopyObject {
		arg = e.Arg(arg, 0)
	}
	if b.loaded = e.Op(e.Type(arg)) != grammar.OpTypePointer; b.loaded {
		if e.Op(arg) != grammar.OpLoad {
			return binding{}
		}
		arg = e.Arg(arg, 0)
	}
	b.variable, b.indexes = offsets.Path(e.Module, arg)
	if e.Op(b.variable) != grammar.OpVariable || e.StorageClass(e.Type(b.variable)) == grammar.StorageClassFunction {
		return binding{}
	}
	return b
}

// redirect makes a call go to the copy of its function that suits its arguments.
func (s *specializer) redirect(call ir.ID) {
	e := s.e
	callee, args := s.originals[e.Arg(call, 0)], []ir.Word{0}
	if callee == nil { // it was redirected before its caller was copied
		return
	}
	key := binary.AppendUvarint(nil, uint64(callee.ID))
	bindings, indexArgs := make([]binding, len(callee.Params)), map[ir.ID]int{}
	for i, arg := range e.Args(call)[1:] {
		bindings[i] = s.bindingOf(arg)
		if key = binary.AppendUvarint(key, uint64(bindings[i].variable)); bindings[i].variable == 0 {
			args = append(args, arg)
		}
		for _, index := range bindings[i].indexes {
			at := 0
			if !ir.IsConstant(e.Op(index)) {
				if at = indexArgs[index]; at == 0 { // a texture and its sampler have one index
					at, args = len(args), append(args, index)
					indexArgs[index] = at
				}
				index = e.Type(index)
			}
			bindings[i].shared = append(bindings[i].shared, at)
			key = binary.AppendUvarint(binary.AppendUvarint(key, uint64(index)), uint64(at))
		}
		key = append(key, 0)
	}
	f := s.made[string(key)]
	if f == nil {
		if f = callee; slices.ContainsFunc(bindings, func(b binding) bool { return b.variable != 0 }) {
			f = s.bind(s.clone(callee), bindings)
		}
		s.made[string(key)], s.reached = f, append(s.reached, f)
	}
	args[0] = f.ID
	e.Define(call, grammar.OpFunctionCall, e.Type(call), args...)
}

// clone copies a function with its names and decorations.
func (s *specializer) clone(f *ir.Function) *ir.Function {
	e := s.e
	twins := map[ir.ID]ir.ID{}
	twinOf := func(id ir.ID) ir.ID {
		twin := e.Copy(e.Module, id)
		twins[id] = twin
		e.copyDecorations(id, twin)
		if name := e.index.Name(id); name != "" {
			e.Name(twin, name)
		}
		return twin
	}
	twinsOf := func(list []ir.ID) []ir.ID {
		list = slices.Clone(list)
		for i, id := range list {
			list[i] = twinOf(id)
		}
		return list
	}
	c := &ir.Function{ID: twinOf(f.ID), Params: twinsOf(f.Params), End: twinOf(f.End)}
	for _, block := range f.Blocks {
		c.Blocks = append(c.Blocks, ir.Block{Label: twinOf(block.Label), Insts: twinsOf(block.Insts)})
	}
	for _, block := range c.Blocks {
		for _, id := range block.Insts {
			for i, operand := range e.Refs(id) {
				if twin := twins[operand]; twin != 0 {
					e.Args(id)[i] = twin
				}
			}
		}
	}
	return c
}

// bind turns the bound parameters of a fresh copy into instructions at its top.
func (s *specializer) bind(f *ir.Function, bindings []binding) *ir.Function {
	e := s.e
	var params []ir.ID
	e.atStart(f, func() {
		for i, param := range f.Params {
			b := bindings[i]
			if b.variable == 0 {
				params = append(params, param)
				continue
			}
			for n, at := range b.shared {
				if at > len(params) {
					params = append(params, e.NewInst(grammar.OpFunctionParameter, e.Type(b.indexes[n])))
					e.Name(params[at-1], "index")
					s.markIfNonUniform(params[at-1], n == 0 && e.IsArray(e.Pointee(e.Type(b.variable))))
				}
				if at > 0 {
					b.indexes[n] = params[at-1]
				}
			}
			value := e.chain(b.variable, b.indexes...)
			if b.loaded {
				value = e.Load(value)
			}
			e.Replace(param, value)
		}
	})
	for _, block := range f.Blocks { // now, so that the calls in it can be followed back to the variables
		for _, id := range block.Insts {
			e.ResolveOperands(id)
		}
	}
	f.Params = params
	e.Define(f.ID, grammar.OpFunction, e.Type(f.ID), e.Arg(f.ID, 0), e.functionType(e.Type(f.ID), e.typesOf(params)))
	return f
}

// markIfNonUniform marks an index that may pick a resource, if the module has such marks at all. The copy
// serves every caller, so it must assume the worst of them.
func (s *specializer) markIfNonUniform(index ir.ID, picksResource bool) {
	if picksResource && s.e.Declares(grammar.CapabilityShaderNonUniform) {
		s.e.Decorate(index, grammar.DecorationNonUniform)
	}
}
