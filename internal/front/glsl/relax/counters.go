package relax

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/token"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/layout"
)

// counterBlockPrefix, with the binding that the source gave, names a buffer of atomic counters.
const counterBlockPrefix = "gl_AtomicCounterBlock_"

func (s *shader) isCounter(v *variable) bool { return s.Types.Base(v.Type) == types.AtomicCounter }

// gatherCounters makes a storage buffer of the atomic counters at each binding.
func (s *shader) gatherCounters() {
	if !slices.ContainsFunc(s.Variables, s.isCounter) {
		return
	}
	s.numberCounters()
	byBinding := map[uint32][]*variable{}
	for _, v := range s.Globals {
		if binding := v.Layout.Value(types.Binding); s.isCounter(v) {
			byBinding[binding] = append(byBinding[binding], v)
		}
	}
	for i, v := range s.Globals {
		if counters := byBinding[v.Layout.Value(types.Binding)]; s.isCounter(v) && counters[0] == v {
			s.Globals[i] = s.counterBuffer(slices.Clone(counters))
		}
	}
	s.Globals = slices.DeleteFunc(s.Globals, s.isCounter)
}

func (s *shader) counterBuffer(counters []*variable) *variable {
	first := counters[0]
	q := types.Qualifiers{Storage: types.Buffer, Layout: without(first.Layout, types.Offset, types.Location, types.InputAttachment).With(types.Packing, uint32(layout.Std430))}
	block := &types.Struct{Name: counterBlockPrefix + strconv.Itoa(int(first.Layout.Value(types.Binding))), Pos: first.Pos, Block: q}
	slices.SortFunc(counters, func(a, b *variable) int {
		return cmp.Compare(a.Layout.Value(types.Offset), b.Layout.Value(types.Offset))
	})
	for _, v := range counters {
		member := types.Member{Name: v.Name, Pos: v.Pos, Type: types.Uint}
		member.Storage, member.Layout = types.Buffer, types.Layout{{ID: types.Offset, Value: v.Layout.Value(types.Offset)}}
		if v.Type.IsArray() {
			member.Type = s.Types.ArrayOf(types.Uint, s.Types.Length(v.Type))
		}
		block.Members = append(block.Members, member)
	}
	buffer := s.add(variable{Pos: first.Pos, Type: s.Types.NewStruct(block), Qualifiers: q})
	for i, v := range counters {
		s.substitute(v, s.member(named(buffer, v.Pos), i))
	}
	return buffer
}

// numberCounters passes counters to functions as numbers, because a pointer into a buffer
// would need a device feature. An operation on such a parameter chooses among those that are passed.
func (s *shader) numberCounters() {
	if !slices.ContainsFunc(s.Variables, func(v *variable) bool { return isParameter(v) && s.isCounter(v) }) {
		return
	}
	n := numbering{shader: s, first: map[*variable]uint32{}}
	s.rewrite(n.passNumbers)
	s.rewrite(n.dispatch)
	for _, v := range s.Variables {
		if isParameter(v) && s.isCounter(v) {
			v.Type, v.Storage = types.Int, types.ParamIn
		}
	}
}

type numbering struct {
	*shader
	passed []*variable
	first  map[*variable]uint32 // the number of each one's first counter
	next   uint32
}

// hasNumber reports whether x stands for a counter, or for an array of them.
func (n *numbering) hasNumber(x expr) bool {
	switch x.Kind {
	case program.Index:
		return n.hasNumber(*n.Operand(&x, 0))
	case program.Sequence:
		return n.hasNumber(*n.Operand(&x, 1))
	}
	return x.Kind == program.Var && n.isCounter(n.Variables[x.Ref])
}

// number returns the number of a counter, or of the first in an array.
func (n *numbering) number(x expr) expr {
	switch x.Kind {
	case program.Index:
		return n.scaled(n.number(*n.Operand(&x, 0)), 1, *n.Operand(&x, 1))
	case program.Sequence:
		return n.sequence(*n.Operand(&x, 0), n.number(*n.Operand(&x, 1)))
	}
	v := n.Variables[x.Ref]
	if isParameter(v) {
		x.Type = types.Int
		return x
	}
	if _, known := n.first[v]; !known {
		n.passed, n.first[v], n.next = append(n.passed, v), n.next, n.next+n.Types.Elements(v.Type)
	}
	return n.integer(n.first[v])
}

func (n *numbering) passNumbers(x expr) expr {
	if x.Kind != program.Call {
		return x
	}
	args := slices.Clone(n.Operands(&x))
	for i, arg := range args {
		if n.hasNumber(arg) {
			args[i] = n.number(arg)
		}
	}
	return n.Node(x, args...)
}

func (n *numbering) dispatch(x expr) expr {
	if x.Kind != program.BuiltinCall || x.Count == 0 || n.Operand(&x, 0).Type != types.AtomicCounter {
		return x
	}
	args := slices.Clone(n.Operands(&x))
	if v := n.root(args[0]); v == nil || !isParameter(v) || len(n.passed) == 0 {
		return x
	}
	args[0] = n.number(args[0])
	var assignments []expr
	for i, arg := range args {
		args[i] = n.temporary(arg.Type, arg.Pos)
		assignments = append(assignments, n.assign(args[i], arg))
	}
	number, result := args[0], expr{}
	for _, v := range n.passed {
		if args[0] = named(v, x.Pos); v.Type.IsArray() {
			args[0] = n.element(args[0], n.binary(token.Sub, types.Int, number, n.integer(n.first[v])))
		}
		if call := n.Node(x, args...); result.Kind == program.NoExpr {
			result = call
		} else {
			reached := n.binary(token.GreaterEqual, types.Bool, number, n.integer(n.first[v]))
			result = n.Node(program.NewExpr(program.Conditional, x.Type, x.Pos), reached, call, result)
		}
	}
	for _, assignment := range slices.Backward(assignments) {
		result = n.sequence(assignment, result)
	}
	return result
}
