package opt

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// maxTrace is how many instructions the search for a composite's part goes back through.
const maxTrace = 32

// undefinedLane is a shuffle's way to say that a component does not matter.
const undefinedLane = 0xffffffff

// tracePart follows a path of indexes into a composite back to where that part came from.
// It returns a value, and the path that is left to follow in it. It overwrites path.
func (o *Optimizer) tracePart(value ir.ID, path []ir.Word) (ir.ID, []ir.Word) {
	m := o.m
	for step := 0; step < maxTrace && len(path) > 0; step++ {
		typ, args := m.Type(value), m.Args(value)
		if int(path[0]) >= partCount(o.m, typ) {
			break
		}
		switch m.Op(value) {
		case grammar.OpCompositeInsert:
			written := args[2:]
			switch common := min(len(written), len(path)); {
			case !slices.Equal(written[:common], path[:common]):
				value = args[1]
			case len(written) > len(path):
				return value, path
			default:
				value, path = args[0], path[common:]
			}
		case grammar.OpCompositeConstruct:
			value, path = o.constructedPart(value, path)
		case grammar.OpVectorShuffle:
			lane, left := args[2+path[0]], ir.Word(m.Components(m.Type(args[0])))
			switch {
			case lane == undefinedLane:
				return m.Undef(m.Arg(typ, 0)), nil
			case lane < left:
				value, path[0] = args[0], lane
			default:
				value, path[0] = args[1], lane-left
			}
		default:
			part := knownPart(m, value, int(path[0]))
			if part == 0 {
				return value, path
			}
			value, path = part, path[1:]
		}
	}
	return value, path
}

func (o *Optimizer) constructedPart(construct ir.ID, path []ir.Word) (ir.ID, []ir.Word) {
	m, parts := o.m, o.m.Args(construct)
	if len(parts) == partCount(o.m, m.Type(construct)) {
		return parts[path[0]], path[1:]
	}
	for ; ; parts = parts[1:] { // a vector made of shorter ones
		switch n := ir.Word(m.Components(m.Type(parts[0]))); {
		case path[0] >= n:
			path[0] -= n
		case n == 1:
			return parts[0], nil
		default:
			return parts[0], path
		}
	}
}

func (o *Optimizer) rewriteExtract(id ir.ID) ir.ID {
	m, args := o.m, o.m.Args(id)
	o.words = append(o.words[:0], args...)
	value, path := o.tracePart(args[0], o.words[1:])
	if len(path) == 0 {
		return o.ofType(m.Type(id), value)
	}
	words := append(make([]ir.Word, 0, 8), value)
	switch op := m.Op(m.Type(id)); {
	case m.Op(value) == grammar.OpCompositeExtract:
		words = append(words[:0], m.Args(value)...)
	case m.Op(value) == grammar.OpCopyLogical && op != grammar.OpTypeStruct && op != grammar.OpTypeArray:
		words[0] = m.Arg(value, 0)
	}
	return o.redefine(id, grammar.OpCompositeExtract, append(words, path...)...)
}

func (o *Optimizer) rewriteDynamic(id ir.ID) ir.ID {
	m, args := o.m, o.m.Args(id)
	index, constant := m.ConstBits(args[len(args)-1])
	switch {
	case !constant || index >= uint64(partCount(o.m, m.Type(args[0]))):
		return 0
	case m.Op(id) == grammar.OpVectorExtractDynamic:
		return o.redefine(id, grammar.OpCompositeExtract, args[0], ir.Word(index))
	}
	return o.redefine(id, grammar.OpCompositeInsert, args[1], args[0], ir.Word(index))
}

// rewriteCast shortens a bitcast of a bitcast, or a logical copy of one.
func (o *Optimizer) rewriteCast(id ir.ID) ir.ID {
	m, typ, source := o.m, o.m.Type(id), o.m.Arg(id, 0)
	if m.Type(source) == typ {
		return source
	}
	if m.Op(source) != m.Op(id) {
		return 0
	}
	source = m.Arg(source, 0)
	if m.Type(source) == typ {
		return source
	}
	if m.Op(id) == grammar.OpBitcast && (m.Width(typ) == 0 || m.Width(m.Type(source)) != m.Width(typ)) {
		return 0 // not every pointer, or every change of width, is allowed in one step
	}
	return o.redefine(id, m.Op(id), source)
}

// rewriteSelect handles the selects that hold for any type. The rules have the others.
func (o *Optimizer) rewriteSelect(id ir.ID) ir.ID {
	m, args := o.m, o.m.Args(id)
	condition, constant := o.splatBits(args[0])
	switch {
	case constant:
		return args[2-condition]
	case args[1] == args[2] || o.isUndef(args[2]):
		return args[1]
	case o.isUndef(args[1]):
		return args[2]
	case m.Op(args[0]) != grammar.OpConstantComposite || m.Op(m.Type(id)) != grammar.OpTypeVector:
		return 0
	}
	words, n := append(make([]ir.Word, 0, 6), args[1], args[2]), len(m.Args(args[0]))
	for i, part := range m.Args(args[0]) {
		first, known := m.ConstBits(part)
		if !known {
			return 0
		}
		words = append(words, ir.Word(i+n*int(1-first)))
	}
	return o.redefine(id, grammar.OpVectorShuffle, words...)
}

// rewriteScaling turns a product with a vector of one repeated scalar into a product with that scalar.
func (o *Optimizer) rewriteScaling(id ir.ID) ir.ID {
	m, args := o.m, o.m.Args(id)
	for i, factor := range args {
		if m.Op(factor) != grammar.OpCompositeConstruct || m.Op(m.Type(id)) != grammar.OpTypeVector {
			continue
		}
		parts := m.Args(factor)
		if len(parts) == m.Components(m.Type(id)) && slices.Equal(parts[1:], parts[:len(parts)-1]) {
			return o.redefine(id, grammar.OpVectorTimesScalar, args[1-i], parts[0])
		}
	}
	return 0
}
