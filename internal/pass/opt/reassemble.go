package opt

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// lane says where one part of a composite comes from: a value of its own, a part of another
// composite, or both if that part has been extracted.
type lane struct {
	value ir.ID
	from  ir.ID
	index ir.Word
}

// maxLanes is the largest composite whose parts are traced one by one.
const maxLanes = 16

// reassemble finds the shortest way to put together what a construction, an insertion or a
// shuffle makes. It never adds an instruction, and often leaves those before it unused.
func (c *composites) reassemble(id ir.ID) ir.ID {
	m, typ := c.m, c.m.Type(id)
	n, insert := c.m.PartCount(typ), m.Op(id) == grammar.OpCompositeInsert
	if n == 0 || n > maxLanes || insert && len(m.Args(id)) > 3 {
		return c.reassembleWhole(id)
	}
	var room [maxLanes]lane
	lanes := room[:n]
	for i := range lanes {
		if !c.traceLane(id, i, &lanes[i]) {
			return c.reassembleWhole(id)
		}
	}
	if value := c.constantOf(typ, lanes); value != 0 {
		return value
	}
	source, others := c.mainSource(typ, lanes)
	if source != 0 && others == 0 {
		return source
	}
	words := make([]ir.Word, 0, maxLanes+2)
	parts, extracted := c.asConstruction(words, typ, lanes)
	if len(parts) > 0 && !extracted {
		return c.redefine(id, grammar.OpCompositeConstruct, parts...)
	}
	if shuffle := c.asShuffle(words, typ, lanes); shuffle != nil {
		return c.redefine(id, grammar.OpVectorShuffle, shuffle...)
	}
	if source != 0 && others == 1 {
		if i := slices.IndexFunc(lanes, func(l lane) bool { return l.from != source && !c.isUndef(l.value) }); i >= 0 && lanes[i].value != 0 {
			return c.redefine(id, grammar.OpCompositeInsert, lanes[i].value, source, ir.Word(i))
		}
	}
	if parts, _ = c.asConstruction(words, typ, lanes); len(parts) > 0 {
		return c.redefine(id, grammar.OpCompositeConstruct, parts...)
	}
	return c.reassembleWhole(id)
}

// reassembleWhole does what needs no look at each part.
func (c *composites) reassembleWhole(id ir.ID) ir.ID {
	m, args := c.m, c.m.Args(id)
	switch m.Op(id) {
	case grammar.OpCompositeConstruct:
		if len(args) == c.m.PartCount(m.Type(id)) && !slices.ContainsFunc(args, func(part ir.ID) bool { return !c.isConstant(part) }) {
			return m.Intern(grammar.OpConstantComposite, m.Type(id), args...)
		}
	case grammar.OpCompositeInsert:
		if base := args[1]; m.Op(base) == grammar.OpCompositeInsert && slices.Equal(m.Args(base)[2:], args[2:]) {
			args[1] = m.Arg(base, 1)
			return id
		}
		if c.isConstant(args[0]) && c.isConstant(args[1]) {
			return insertConstant(m, args[0], args[1], args[2:])
		}
	}
	return 0
}

// traceLane reports false if the part is neither a value nor a direct part of another composite.
func (c *composites) traceLane(id ir.ID, i int, l *lane) bool {
	m := c.m
	value, path := c.tracePart(id, []ir.Word{ir.Word(i)})
	if len(path) > 0 {
		l.from, l.index = value, path[0]
		return value != id
	}
	if l.value = value; m.Op(value) == grammar.OpCompositeExtract && len(m.Args(value)) == 2 && c.m.PartCount(m.Type(m.Arg(value, 0))) > 0 {
		l.from, l.index = m.Arg(value, 0), m.Arg(value, 1)
	}
	return true
}

func (c *composites) constantOf(typ ir.ID, lanes []lane) ir.ID {
	m, parts, defined := c.m, make([]ir.Word, 0, maxLanes), false
	for _, l := range lanes {
		if !c.isConstant(l.value) && !c.isUndef(l.value) {
			return 0
		}
		parts, defined = append(parts, l.value), defined || c.isConstant(l.value)
	}
	if !defined {
		return m.Undef(typ)
	}
	for i, part := range parts {
		if c.isUndef(part) {
			t, ok := c.numeric(m.Type(part))
			if !ok {
				return 0
			}
			parts[i] = constant(m, m.Type(part), make([]uint64, t.Len()))
		}
	}
	return m.Intern(grammar.OpConstantComposite, typ, parts...)
}

// mainSource finds a composite of the same type that has parts in the very places where they
// are wanted, and counts the lanes that it does not supply.
func (c *composites) mainSource(typ ir.ID, lanes []lane) (source ir.ID, others int) {
	for i, l := range lanes {
		inPlace := l.from != 0 && l.index == ir.Word(i) && c.m.Type(l.from) == typ
		if source == 0 && inPlace {
			source = l.from
		}
		if (!inPlace || l.from != source) && !c.isUndef(l.value) {
			others++
		}
	}
	return source, others
}

// asConstruction returns the operands of a construction, or none if a part would have to be
// extracted first. It reports whether it uses extractions that are there already.
func (c *composites) asConstruction(words []ir.Word, typ ir.ID, lanes []lane) (parts []ir.Word, extracted bool) {
	for len(lanes) > 0 {
		if n := c.wholeVector(typ, lanes); n > 0 {
			words, lanes = append(words, lanes[0].from), lanes[n:]
			continue
		}
		if lanes[0].value == 0 {
			return nil, false
		}
		words, extracted, lanes = append(words, lanes[0].value), extracted || lanes[0].from != 0, lanes[1:]
	}
	return words, extracted
}

// wholeVector returns the length of a shorter vector that the first lanes are all of, or zero.
func (c *composites) wholeVector(typ ir.ID, lanes []lane) int {
	m, from := c.m, lanes[0].from
	n := m.Components(m.Type(from))
	if m.Op(typ) != grammar.OpTypeVector || n == 1 || n > len(lanes) || n == m.Components(typ) {
		return 0
	}
	for i, l := range lanes[:n] {
		if l.from != from || l.index != ir.Word(i) {
			return 0
		}
	}
	return n
}

// asShuffle returns the operands of a shuffle, if two vectors supply every lane. One of the
// two may be made of the constant lanes.
func (c *composites) asShuffle(words []ir.Word, typ ir.ID, lanes []lane) []ir.Word {
	m := c.m
	if m.Op(typ) != grammar.OpTypeVector {
		return nil
	}
	var first, second, filler ir.ID
	for _, l := range lanes {
		switch {
		case c.isUndef(l.value):
		case c.isConstant(l.value):
			filler = l.value
		case m.Op(m.Type(l.from)) != grammar.OpTypeVector:
			return nil
		case first == 0 || first == l.from:
			first = l.from
		case second == 0 || second == l.from:
			second = l.from
		default:
			return nil
		}
	}
	switch {
	case first == 0 || filler != 0 && second != 0:
		return nil
	case filler != 0:
		second = c.constantLanes(typ, lanes, filler)
	case second == 0:
		second = first
	}
	words = append(words, first, second)
	offset := ir.Word(m.Components(m.Type(first)))
	for i, l := range lanes {
		switch {
		case c.isUndef(l.value):
			words = append(words, min(ir.Word(i), offset-1))
		case c.isConstant(l.value):
			words = append(words, offset+ir.Word(i))
		case l.from == first:
			words = append(words, l.index)
		default:
			words = append(words, offset+l.index)
		}
	}
	return words
}

func (c *composites) constantLanes(typ ir.ID, lanes []lane, filler ir.ID) ir.ID {
	parts := make([]ir.Word, 0, maxLanes)
	for _, l := range lanes {
		if !c.isConstant(l.value) {
			l.value = filler
		}
		parts = append(parts, l.value)
	}
	return c.m.Intern(grammar.OpConstantComposite, typ, parts...)
}
