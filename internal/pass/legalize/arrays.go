package legalize

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// maxSplitParts bounds the loads and stores that SplitArrayValues may add.
const maxSplitParts = 1 << 18

// HoldsArray reports whether a type is an array, or a struct with one somewhere in it.
func HoldsArray(m *ir.Module, typ ir.ID) bool { return holdsArray(m, typ, map[ir.ID]bool{}) }

func holdsArray(m *ir.Module, typ ir.ID, known map[ir.ID]bool) bool {
	if m.Op(typ) != grammar.OpTypeStruct {
		return m.IsArray(typ)
	}
	holds, found := known[typ]
	if !found {
		holds = slices.ContainsFunc(m.Args(typ), func(member ir.ID) bool { return holdsArray(m, member, known) })
		known[typ] = holds
	}
	return holds
}

// SplitArrayValues leaves no array that is built, copied or stored whole, for ESSL 1.00. Whatever holds an array
// is loaded and stored by its elements. An argument is stored in a variable, and loaded just before its call.
func SplitArrayValues(m *ir.Module) error {
	known := map[ir.ID]bool{}
	holds := func(id ir.ID) bool { return holdsArray(m, m.Type(id), known) }
	if !anyInst(m, func(id ir.ID) bool {
		switch op := m.Op(id); {
		case isAggregate(m, m.Type(id)) && holds(id):
			return true
		case op == grammar.OpLoad || op.Info().Class == grammar.ClassArithmetic:
			return false
		}
		for _, operand := range m.Refs(id) {
			if isAggregate(m, m.Type(operand)) && holds(operand) {
				return true
			}
		}
		return false
	}) {
		return nil
	}
	s := arraySplitter{e: edit(m), holds: holds, limit: m.Len() + maxSplitParts}
	var r flow.Rewriter
	for _, f := range m.Functions {
		r.Build(m, f)
		r.SpillPhis(m, f, func(b int32) bool { return slices.ContainsFunc(flow.Phis(m, &f.Blocks[b]), holds) })
		s.e.atStart(f, func() {
			for _, id := range f.Blocks[0].Insts {
				if initial := m.Arg(id, 1); m.Op(id) == grammar.OpVariable && initial != 0 && holds(initial) {
					m.Define(id, grammar.OpVariable, m.Type(id), m.Arg(id, 0))
					s.e.Store(id, initial)
				}
			}
		})
		s.locals = nil
		s.e.rewriteIn(f, s.visit)
		f.Blocks[0].Insts = slices.Concat(s.locals, f.Blocks[0].Insts)
	}
	if s.err == nil {
		s.e.finish()
	}
	return s.err
}

type arraySplitter struct {
	e      *editor
	holds  func(value ir.ID) bool
	locals []ir.ID
	limit  int
	err    error
}

// visit makes each value that holds an array an OpCompositeConstruct, which nothing then uses.
func (s *arraySplitter) visit(id ir.ID) (keep bool) {
	e := s.e
	e.ResolveOperands(id)
	switch op, args := e.Op(id), slices.Clone(e.Args(id)); {
	case op == grammar.OpStore && s.holds(args[1]):
		s.store(args[0], args[1])
		return false
	case op == grammar.OpCompositeExtract && s.holds(args[0]):
		value := args[0]
		for _, index := range args[1:] {
			value = s.partOf(value, int(index))
		}
		e.Replace(id, value)
		return false
	case op == grammar.OpFunctionCall:
		s.passArguments(id)
	case !s.holds(id):
	case op == grammar.OpLoad && !isHandle(e.Module, e.Type(id)):
		e.Replace(id, s.load(args[0]))
		return false
	case op == grammar.OpCopyObject || op == grammar.OpCopyLogical:
		e.Replace(id, s.build(e.Type(id), func(path []int) ir.ID { return s.leaf(args[0], path) }))
		return false
	case op == grammar.OpSelect:
		e.Replace(id, s.build(e.Type(id), func(path []int) ir.ID { return e.Choose(args[0], s.leaf(args[1], path), s.leaf(args[2], path)) }))
		return false
	case op == grammar.OpCompositeInsert:
		e.Replace(id, s.insert(args[1], args[0], args[2:]))
		return false
	}
	return true
}

func (s *arraySplitter) count(typ ir.ID) int {
	e := s.e
	count := e.PartCount(typ)
	if e.Len()+count > s.limit || count > ir.MaxOperands {
		s.err = Refuse(e.Module, 0, "so many copies of whole arrays", "essl300")
		return 0
	}
	return count
}

func (s *arraySplitter) partOf(value ir.ID, i int) ir.ID {
	e := s.e
	if op := e.Op(value); op == grammar.OpConstantNull || op == grammar.OpUndef {
		return e.Null(e.Element(e.Type(value), i))
	}
	return e.part(value, i)
}

func (s *arraySplitter) leaf(value ir.ID, path []int) ir.ID {
	for _, i := range path {
		value = s.partOf(value, i)
	}
	return value
}

// build constructs a value from its parts that are no arrays or structs.
func (s *arraySplitter) build(typ ir.ID, leaf func(path []int) ir.ID, path ...int) ir.ID {
	e := s.e
	if !e.IsArray(typ) && e.Op(typ) != grammar.OpTypeStruct {
		return leaf(path)
	}
	return e.Emit(grammar.OpCompositeConstruct, typ, collect(s.count(typ), func(i int) ir.ID {
		return s.build(e.Element(typ, i), leaf, append(path, i)...)
	})...)
}

func (s *arraySplitter) load(pointer ir.ID) ir.ID {
	e := s.e
	return s.build(e.Pointee(e.Type(pointer)), func(path []int) ir.ID {
		return e.Load(e.chain(pointer, collect(len(path), func(i int) ir.ID { return e.ConstInt(int32(path[i])) })...))
	})
}

func (s *arraySplitter) store(pointer, value ir.ID) {
	e := s.e
	if !s.holds(value) {
		e.Store(pointer, value)
		return
	}
	for i := range s.count(e.Type(value)) {
		s.store(e.chain(pointer, e.ConstInt(int32(i))), s.partOf(value, i))
	}
}

func (s *arraySplitter) insert(base, value ir.ID, indexes []ir.Word) ir.ID {
	e := s.e
	switch {
	case len(indexes) == 0:
		return value
	case !s.holds(base):
		return e.Emit(grammar.OpCompositeInsert, e.Type(base), append([]ir.Word{value, base}, indexes...)...)
	}
	return e.Emit(grammar.OpCompositeConstruct, e.Type(base), collect(s.count(e.Type(base)), func(i int) ir.ID {
		if part := s.partOf(base, i); i != int(indexes[0]) {
			return part
		}
		return s.insert(s.partOf(base, i), value, indexes[1:])
	})...)
}

func (s *arraySplitter) passArguments(call ir.ID) {
	e := s.e
	variables := map[int]ir.ID{}
	for i, arg := range slices.Clone(e.Args(call)) {
		if i > 0 && s.holds(arg) && e.Op(arg) != grammar.OpFunctionParameter && e.Op(arg) != grammar.OpLoad {
			variables[i] = e.NewInst(grammar.OpVariable, e.Pointer(grammar.StorageClassFunction, e.Type(arg)), ir.Word(grammar.StorageClassFunction))
			s.locals = append(s.locals, variables[i])
			s.store(variables[i], arg)
		}
	}
	for i := range e.Args(call) {
		if variables[i] != 0 {
			value := e.Load(variables[i])
			e.Args(call)[i] = value
		}
	}
}
