package opt

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// composites shortens the instructions that take values apart and put them together. Its rewrites
// return what simplifier.rewrite does.
type composites struct {
	*module
	words []ir.Word
}

// maxTrace is how many instructions the search for a composite's part goes back through.
const maxTrace = 32

// undefinedLane is a shuffle's way to say that a component does not matter.
const undefinedLane = 0xffffffff

// tracePart follows a path of indexes into a composite back to where that part came from.
// It returns a value, and the path that is left to follow in it. It overwrites path.
func (c *composites) tracePart(value ir.ID, path []ir.Word) (ir.ID, []ir.Word) {
	m := c.m
	for step := 0; step < maxTrace && len(path) > 0; step++ {
		typ, args := m.Type(value), m.Args(value)
		if int(path[0]) >= c.m.PartCount(typ) {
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
			value, path = c.constructedPart(value, path)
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

func (c *composites) constructedPart(construct ir.ID, path []ir.Word) (ir.ID, []ir.Word) {
	m, parts := c.m, c.m.Args(construct)
	if len(parts) == c.m.PartCount(m.Type(construct)) {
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

func (c *composites) rewriteExtract(id ir.ID) ir.ID {
	m, args := c.m, c.m.Args(id)
	c.words = append(c.words[:0], args...)
	value, path := c.tracePart(args[0], c.words[1:])
	if len(path) == 0 {
		return c.ofType(m.Type(id), value)
	}
	words := append(make([]ir.Word, 0, 8), value)
	switch op := m.Op(m.Type(id)); {
	case m.Op(value) == grammar.OpCompositeExtract:
		words = append(words[:0], m.Args(value)...)
	case m.Op(value) == grammar.OpCopyLogical && op != grammar.OpTypeStruct && op != grammar.OpTypeArray:
		words[0] = m.Arg(value, 0)
	}
	return c.redefine(id, grammar.OpCompositeExtract, append(words, path...)...)
}

func (c *composites) rewriteDynamic(id ir.ID) ir.ID {
	m, args := c.m, c.m.Args(id)
	index, constant := m.ConstBits(args[len(args)-1])
	switch {
	case !constant || index >= uint64(c.m.PartCount(m.Type(args[0]))):
		return 0
	case m.Op(id) == grammar.OpVectorExtractDynamic:
		return c.redefine(id, grammar.OpCompositeExtract, args[0], ir.Word(index))
	}
	return c.redefine(id, grammar.OpCompositeInsert, args[1], args[0], ir.Word(index))
}

// rewriteCast shortens a bitcast of a bitcast, or a logical copy of one.
func (c *composites) rewriteCast(id ir.ID) ir.ID {
	m, typ, source := c.m, c.m.Type(id), c.m.Arg(id, 0)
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
	return c.redefine(id, m.Op(id), source)
}

// rewriteSelect handles the selects that hold for any type. The rules have the others.
func (c *composites) rewriteSelect(id ir.ID) ir.ID {
	m, args := c.m, c.m.Args(id)
	condition, constant := c.splatBits(args[0])
	switch {
	case constant:
		return args[2-condition]
	case args[1] == args[2] || c.isUndef(args[2]):
		return args[1]
	case c.isUndef(args[1]):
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
	return c.redefine(id, grammar.OpVectorShuffle, words...)
}

// rewriteScaling turns a product with a vector of one repeated scalar into a product with that scalar.
func (c *composites) rewriteScaling(id ir.ID) ir.ID {
	m, args := c.m, c.m.Args(id)
	for i, factor := range args {
		if m.Op(factor) != grammar.OpCompositeConstruct || m.Op(m.Type(id)) != grammar.OpTypeVector {
			continue
		}
		parts := m.Args(factor)
		if len(parts) == m.Components(m.Type(id)) && slices.Equal(parts[1:], parts[:len(parts)-1]) {
			return c.redefine(id, grammar.OpVectorTimesScalar, args[1-i], parts[0])
		}
	}
	return 0
}

// rewriteChain joins a chain to the one that it continues.
func (c *composites) rewriteChain(chain ir.ID) ir.ID {
	m, args := c.m, c.m.Args(chain)
	switch base := args[0]; {
	case len(args) == 1:
		return c.ofType(m.Type(chain), base)
	case ir.IsChain(m.Op(base)) && !c.has(base, pinned):
		op := m.Op(chain)
		if m.Op(base) != op {
			op = grammar.OpAccessChain
		}
		c.words = append(append(c.words[:0], m.Args(base)...), args[1:]...)
		return c.redefine(chain, op, c.words...)
	}
	return 0
}
