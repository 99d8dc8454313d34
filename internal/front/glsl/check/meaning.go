package check

import (
	"encoding/binary"

	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/token"
	"github.com/goshade/goshade/internal/front/glsl/types"
)

// meanings writes down what global names mean, in a form that can be compared from one shader to the next.
// The methods that describe something report false if it is of a kind that they do not cover.
type meanings struct {
	described   []token.Name // see findNames
	description []byte
	variables   []*program.Variable // that the description has, constants aside

	structs     map[string]uint32 // numbers each distinct description of a struct
	structIndex []uint32          // by this shader's types: that number, or zero if it is not known yet
}

// forgetStructs must be called when a struct of this shader may have changed.
func (m *meanings) forgetStructs() { m.structIndex = m.structIndex[:0] }

// findNames lists the identifiers among tokens, each once, in described.
func (m *meanings) findNames(tokens []token.Token, names *nameSet) {
	for i := range tokens {
		if tokens[i].Kind == token.Ident {
			names.add(tokens[i].Name)
		}
	}
	m.described = append(m.described[:0], names.list...)
}

func (m *meanings) write(numbers ...uint32) {
	for _, n := range numbers {
		m.description = binary.LittleEndian.AppendUint32(m.description, n)
	}
}

// describeNames starts a description, with the default precisions and the global symbols of those names.
func (c *Checker) describeNames(names []token.Name) bool {
	m := &c.reuse.meanings
	m.description, m.variables = m.description[:0], m.variables[:0]
	m.write(uint32(len(c.precisions)))
	for _, d := range c.precisions {
		m.write(uint32(d.typ), uint32(d.precision))
	}
	for _, name := range names {
		// The first use of a built-in variable or struct declares it.
		if entry := c.parser.Builtin(name); entry != nil && (len(entry.Variables) > 0 || len(entry.TypeNames) > 0 && entry.TypeNames[0].Fields != nil) {
			return false
		}
		for sym := c.lookup(name); sym.kind != noSymbol; sym = &c.symbols[sym.hidden] {
			if m.write(uint32(name), uint32(sym.kind), sym.member); !c.describeSymbol(sym) {
				return false
			}
		}
	}
	return true
}

func (c *Checker) describeSymbol(sym *symbol) bool {
	switch sym.kind {
	case variableSymbol, memberSymbol:
		return c.describeVariable(c.Variables[sym.ref])
	case typeSymbol:
		return c.describeType(types.Type(sym.ref))
	case functionSymbol:
		return c.describeFunction(c.Functions[sym.ref])
	}
	return sym.kind == blockSymbol
}

func (c *Checker) describeFunction(f *program.Function) bool {
	c.reuse.write(uint32(f.Precision), uint32(truth(f.NonUniform)), uint32(len(f.Params)))
	for _, param := range f.Params {
		if !c.describeQualified(param.Type, &param.Qualifiers) {
			return false
		}
	}
	return f.Instruction == nil && c.describeType(f.Result)
}

func (c *Checker) describeVariable(v *program.Variable) bool {
	const longestConstant = 64 // since it is described anew for each body
	m := &c.reuse.meanings
	switch {
	case v.Builtin != nil || v.Init.IsSpec() || v.Layout.Has(types.ConstantID) || !c.describeQualified(v.Type, &v.Qualifiers):
		return false
	case !v.IsConstant():
		m.variables = append(m.variables, v)
		m.write(0)
		return true
	case len(c.Value(&v.Init)) > longestConstant:
		return false
	}
	m.write(1)
	for i, bits := range c.Value(&v.Init) {
		var double uint64
		if at := int(v.Init.Ref) + i; at < len(c.unrounded) {
			double = c.unrounded[at]
		}
		m.write(uint32(bits), uint32(bits>>32), uint32(double), uint32(double>>32))
	}
	return true
}

func (c *Checker) describeQualified(typ types.Type, q *types.Qualifiers) bool {
	c.reuse.write(uint32(q.Storage)<<8|uint32(q.Precision), uint32(q.Flags), uint32(len(q.Layout)))
	for _, item := range q.Layout {
		c.reuse.write(uint32(item.ID), item.Value)
	}
	return q.SPIRV == nil && c.describeType(typ)
}

func (c *Checker) describeType(typ types.Type) bool {
	switch {
	case typ.Kind() < types.KindArray:
		c.reuse.write(uint32(typ))
		return true
	case typ.IsArray():
		array := c.Types.Array(typ)
		c.reuse.write(uint32(types.KindArray), array.Length.Value)
		return array.Length.Spec == 0 && c.describeType(array.Element)
	case typ.IsStruct():
		number := c.structNumber(typ)
		c.reuse.write(uint32(types.KindStruct), number)
		return number != notCovered
	}
	return false
}

const notCovered = ^uint32(0)

// structNumber returns a number that equal structs share, in whichever shader.
func (c *Checker) structNumber(typ types.Type) uint32 {
	m, index := &c.reuse.meanings, typ.Index()
	if index >= len(m.structIndex) {
		m.structIndex = append(m.structIndex, make([]uint32, index+1-len(m.structIndex))...)
	}
	if m.structIndex[index] != 0 {
		return m.structIndex[index]
	}
	start, number := len(m.description), notCovered
	if c.describeStruct(c.Types.Struct(typ)) {
		text := m.description[start:]
		if number = m.structs[string(text)]; number == 0 {
			if m.structs == nil {
				m.structs = map[string]uint32{}
			}
			number = uint32(len(m.structs) + 1)
			m.structs[string(text)], c.reuse.bytes = number, c.reuse.bytes+len(text)
		}
	}
	m.description, m.structIndex[index] = m.description[:start], number
	return number
}

func (c *Checker) describeStruct(s *types.Struct) bool {
	m := &c.reuse.meanings
	writeName := func(name string) { m.description = append(append(m.description, name...), 0) }
	writeName(s.Name)
	if s.Name == "" || !c.describeQualified(types.Void, &s.Block) { // two without names may be alike, yet differ
		return false
	}
	for i := range s.Members {
		member := &s.Members[i]
		growsWithUse := c.Types.IsUnsized(member.Type) && (s.Block.Storage != types.Buffer || i < len(s.Members)-1)
		if writeName(member.Name); growsWithUse || member.Builtin != nil || !c.describeQualified(member.Type, &member.Qualifiers) {
			return false
		}
	}
	return true
}
