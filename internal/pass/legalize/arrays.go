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
		return holds(id) || m.Op(id) == grammar.OpCopyMemory || slices.ContainsFunc(operandsOf(m, id), holds)
	}) {
		return nil
	}
	s := arraySplitter{editor: edit(m), holds: holds, limit: m.Len() + maxSplitParts}
	s.expandCopies()
	var r flow.Rewriter
	for _, f := range m.Functions {
		r.Build(m, f)
		r.SpillPhis(m, f, func(b int32) bool { return slices.ContainsFunc(flow.Phis(m, &f.Blocks[b]), holds) })
		s.atStart(f, func() {
			for _, id := range f.Blocks[0].Insts {
				if initial := m.Arg(id, 1); m.Op(id) == grammar.OpVariable && initial != 0 && holds(initial) {
					m.Define(id, grammar.OpVariable, m.Type(id), m.Arg(id, 0))
					s.Store(id, initial)
				}
			}
		})
		s.locals = nil
		s.rewriteIn(f, s.visit)
		f.Blocks[0].Insts = slices.Concat(s.locals, f.Blocks[0].Insts)
	}
	if s.err == nil {
		s.finish()
	}
	return s.err
}

type arraySplitter struct {
	*editor
	holds  func(value ir.ID) bool
	locals []ir.ID
	limit  int
	err    error
}

// visit makes each value that holds an array an OpCompositeConstruct, which nothing then uses.
func (s *arraySplitter) visit(id ir.ID) (keep bool) {
	s.ResolveOperands(id)
	switch op, args := s.Op(id), slices.Clone(s.Args(id)); {
	case op == grammar.OpStore && s.holds(args[1]):
		s.store(args[0], args[1])
		return false
	case op == grammar.OpCompositeExtract && s.holds(args[0]):
		value := args[0]
		for _, index := range args[1:] {
			value = s.partOf(value, int(index))
		}
		s.Replace(id, value)
		return false
	case op == grammar.OpFunctionCall:
		s.passArguments(id)
	case !s.holds(id):
	case op == grammar.OpLoad && !isOpaque(s.Module, s.WithoutArrays(s.Type(id))):
		s.Replace(id, s.load(args[0]))
		return false
	case op == grammar.OpCopyObject || op == grammar.OpCopyLogical:
		s.Replace(id, s.build(s.Type(id), func(path []int) ir.ID { return s.leaf(args[0], path) }))
		return false
	case op == grammar.OpSelect:
		s.Replace(id, s.build(s.Type(id), func(path []int) ir.ID { return s.choose(args[0], s.leaf(args[1], path), s.leaf(args[2], path)) }))
		return false
	case op == grammar.OpCompositeInsert:
		s.Replace(id, s.insert(args[1], args[0], args[2:]))
		return false
	}
	return true
}

func isOpaque(m *ir.Module, typ ir.ID) bool {
	return m.Op(typ) == grammar.OpTypeImage || m.Op(typ) == grammar.OpTypeSampledImage || m.Op(typ) == grammar.OpTypeSampler
}

func (s *arraySplitter) count(typ ir.ID) int {
	count := s.PartCount(typ)
	if s.Len()+count > s.limit || count > ir.MaxOperands {
		s.err = Refuse(s.Module, 0, "so many copies of whole arrays", "essl300")
		return 0
	}
	return count
}

func (s *arraySplitter) partOf(value ir.ID, i int) ir.ID {
	if op := s.Op(value); op == grammar.OpConstantNull || op == grammar.OpUndef {
		return s.Null(s.Element(s.Type(value), i))
	}
	return s.part(value, i)
}

func (s *arraySplitter) leaf(value ir.ID, path []int) ir.ID {
	for _, i := range path {
		value = s.partOf(value, i)
	}
	return value
}

// build constructs a value from its parts that are no arrays or structs.
func (s *arraySplitter) build(typ ir.ID, leaf func(path []int) ir.ID, path ...int) ir.ID {
	if !s.IsArray(typ) && s.Op(typ) != grammar.OpTypeStruct {
		return leaf(path)
	}
	return s.Emit(grammar.OpCompositeConstruct, typ, collect(s.count(typ), func(i int) ir.ID {
		return s.build(s.Element(typ, i), leaf, append(path, i)...)
	})...)
}

func (s *arraySplitter) load(pointer ir.ID) ir.ID {
	return s.build(s.Pointee(s.Type(pointer)), func(path []int) ir.ID {
		return s.Load(s.chain(pointer, collect(len(path), func(i int) ir.ID { return s.ConstInt(int32(path[i])) })...))
	})
}

func (s *arraySplitter) store(pointer, value ir.ID) {
	if !s.holds(value) {
		s.Store(pointer, value)
		return
	}
	for i := range s.count(s.Type(value)) {
		s.store(s.chain(pointer, s.ConstInt(int32(i))), s.partOf(value, i))
	}
}

func (s *arraySplitter) insert(base, value ir.ID, indexes []ir.Word) ir.ID {
	switch {
	case len(indexes) == 0:
		return value
	case !s.holds(base):
		return s.Emit(grammar.OpCompositeInsert, s.Type(base), append([]ir.Word{value, base}, indexes...)...)
	}
	return s.Emit(grammar.OpCompositeConstruct, s.Type(base), collect(s.count(s.Type(base)), func(i int) ir.ID {
		if part := s.partOf(base, i); i != int(indexes[0]) {
			return part
		}
		return s.insert(s.partOf(base, i), value, indexes[1:])
	})...)
}

func (s *arraySplitter) passArguments(call ir.ID) {
	variables := map[int]ir.ID{}
	for i, arg := range slices.Clone(s.Args(call)) {
		if i > 0 && s.holds(arg) && s.Op(arg) != grammar.OpFunctionParameter && s.Op(arg) != grammar.OpLoad {
			variables[i] = s.NewInst(grammar.OpVariable, s.Pointer(grammar.StorageClassFunction, s.Type(arg)), ir.Word(grammar.StorageClassFunction))
			s.locals = append(s.locals, variables[i])
			s.store(variables[i], arg)
		}
	}
	for i := range s.Args(call) {
		if variables[i] != 0 {
			value := s.Load(variables[i])
			s.Args(call)[i] = value
		}
	}
}
