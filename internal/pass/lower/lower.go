// Package lower replaces operations that some drivers lack, or get wrong, by plain integer
// and float arithmetic.
package lower

import (
	"fmt"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// lowering is a row of the table. Rows are named as in GLSL, so several may share a name.
type lowering struct {
	name, group string
	op          grammar.Op
	ext         grammar.ExtOp
	// expand gets integer operands as unsigned, and may return either signedness.
	expand func(e *expander, args []value) value
}

const (
	packing   = "packing"
	integer   = "integer"
	exponent  = "exponent"
	functions = "integerFunctions2"
	ext       = grammar.OpExtInst
)

var lowerings = [...]lowering{
	{"packSnorm2x16", packing, ext, grammar.GLSLPackSnorm2x16, packSnorm},
	{"packSnorm4x8", packing, ext, grammar.GLSLPackSnorm4x8, packSnorm},
	{"packUnorm2x16", packing, ext, grammar.GLSLPackUnorm2x16, packUnorm},
	{"packUnorm4x8", packing, ext, grammar.GLSLPackUnorm4x8, packUnorm},
	{"packHalf2x16", packing, ext, grammar.GLSLPackHalf2x16, packHalf},
	{"unpackSnorm2x16", packing, ext, grammar.GLSLUnpackSnorm2x16, unpackSnorm},
	{"unpackSnorm4x8", packing, ext, grammar.GLSLUnpackSnorm4x8, unpackSnorm},
	{"unpackUnorm2x16", packing, ext, grammar.GLSLUnpackUnorm2x16, unpackUnorm},
	{"unpackUnorm4x8", packing, ext, grammar.GLSLUnpackUnorm4x8, unpackUnorm},
	{"unpackHalf2x16", packing, ext, grammar.GLSLUnpackHalf2x16, unpackHalf},

	{"bitfieldInsert", integer, grammar.OpBitFieldInsert, 0, bitfieldInsert},
	{"bitfieldExtract", integer, grammar.OpBitFieldSExtract, 0, signedExtract},
	{"bitfieldExtract", integer, grammar.OpBitFieldUExtract, 0, unsignedExtract},
	{"bitfieldReverse", integer, grammar.OpBitReverse, 0, bitReverse},
	{"bitCount", integer, grammar.OpBitCount, 0, bitCount},
	{"findLSB", integer, ext, grammar.GLSLFindILsb, findLSB},
	{"findMSB", integer, ext, grammar.GLSLFindSMsb, findSignedMSB},
	{"findMSB", integer, ext, grammar.GLSLFindUMsb, findUnsignedMSB},
	{"uaddCarry", integer, grammar.OpIAddCarry, 0, addCarry},
	{"usubBorrow", integer, grammar.OpISubBorrow, 0, subBorrow},
	{"umulExtended", integer, grammar.OpUMulExtended, 0, unsignedMulExtended},
	{"imulExtended", integer, grammar.OpSMulExtended, 0, signedMulExtended},

	{"ldexp", exponent, ext, grammar.GLSLLdexp, ldexp},
	{"frexp", exponent, ext, grammar.GLSLFrexp, frexpToPointer},
	{"frexp", exponent, ext, grammar.GLSLFrexpStruct, frexpToStruct},

	{"countLeadingZeros", functions, grammar.OpUCountLeadingZerosINTEL, 0, countLeadingZeros},
	{"countTrailingZeros", functions, grammar.OpUCountTrailingZerosINTEL, 0, countTrailingZeros},
	{"absoluteDifference", functions, grammar.OpAbsISubINTEL, 0, signedDifference},
	{"absoluteDifference", functions, grammar.OpAbsUSubINTEL, 0, unsignedDifference},
	{"addSaturate", functions, grammar.OpIAddSatINTEL, 0, signedAddSaturate},
	{"addSaturate", functions, grammar.OpUAddSatINTEL, 0, unsignedAddSaturate},
	{"subtractSaturate", functions, grammar.OpISubSatINTEL, 0, signedSubSaturate},
	{"subtractSaturate", functions, grammar.OpUSubSatINTEL, 0, unsignedSubSaturate},
	{"average", functions, grammar.OpIAverageINTEL, 0, signedAverage},
	{"average", functions, grammar.OpUAverageINTEL, 0, unsignedAverage},
	{"averageRounded", functions, grammar.OpIAverageRoundedINTEL, 0, signedAverageRounded},
	{"averageRounded", functions, grammar.OpUAverageRoundedINTEL, 0, unsignedAverageRounded},
	{"multiply32x16", functions, grammar.OpIMul32x16INTEL, 0, signedMul32x16},
	{"multiply32x16", functions, grammar.OpUMul32x16INTEL, 0, unsignedMul32x16},
}

// The names that let lowered packing use an instruction, unless that is lowered too.
const (
	useInsert  = "useBitfieldInsert"
	useExtract = "useBitfieldExtract"
)

// Set is a choice of lowerings. The zero value is empty.
type Set struct {
	rows            uint64
	widths          widths
	insert, extract bool
}

// Empty reports whether the set lowers nothing.
func (s Set) Empty() bool { return s.rows == 0 && s.widths == 0 }

// Names lists what Add takes.
func Names() []string {
	names := []string{"all"}
	for _, row := range &lowerings {
		for _, name := range [...]string{row.group, row.name} {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	for _, row := range &widthNames {
		names = append(names, row.name)
	}
	return append(names, useInsert, useExtract)
}

// Add adds the lowerings, groups and options in a list that commas separate. Case does not matter.
// A message about an unknown name also offers the others, which are the caller's.
func (s *Set) Add(list string, others ...string) error {
	for name := range strings.SplitSeq(list, ",") {
		is := func(known string) bool { return strings.EqualFold(strings.TrimSpace(name), known) }
		named := Set{insert: is(useInsert), extract: is(useExtract)}
		for i, row := range &lowerings {
			if is("all") || is(row.group) || is(row.name) {
				named.rows |= 1 << i
			}
		}
		for _, row := range &widthNames {
			if is(row.name) {
				named.widths = row.width
			}
		}
		if named == (Set{}) {
			names := append(Names(), others...)
			if closest := diag.Closest(name, slices.Values(names)); closest != "" {
				return fmt.Errorf("unknown lowering %q; did you mean %s?", name, closest)
			}
			return fmt.Errorf("unknown lowering %q; the names are %s", name, strings.Join(names, ", "))
		}
		*s = Set{s.rows | named.rows, s.widths | named.widths, s.insert || named.insert, s.extract || named.extract}
	}
	return nil
}

// find returns the set's row for an instruction, or nil.
func (s Set) find(op grammar.Op, extOp grammar.ExtOp) *lowering {
	for i := range lowerings {
		if row := &lowerings[i]; row.op == op && row.ext == extOp && s.rows>>i&1 != 0 {
			return row
		}
	}
	return nil
}

// rowFor also takes the rows that are not in the set if they work on a width that is, which leaves only plain arithmetic of that width.
func (s Set) rowFor(m *ir.Module, id ir.ID) *lowering {
	op, extOp := m.Op(id), m.GLSLOp(id)
	if extOp == 0 && (op < grammar.OpIAddCarry || op > grammar.OpSMulExtended) && (op < grammar.OpBitFieldInsert || op > grammar.OpBitCount) &&
		!isIntegerFunction(op) {
		return nil
	}
	if s.widths != 0 && s.widths.touches(m, id) {
		s.rows = 1<<len(lowerings) - 1
	}
	return s.find(op, extOp)
}

// NameOf returns the name under which the set lowers an instruction, or "".
func (s Set) NameOf(m *ir.Module, id ir.ID) string {
	if row := s.rowFor(m, id); row != nil {
		return row.name
	}
	return ""
}

// Run lowers a valid module in place, and drops the capabilities and extensions that it makes needless.
// After an error the module is of no use.
func Run(m *ir.Module, set Set) error {
	if set.widths = set.widths.declared(m); set.Empty() {
		return nil
	}
	if err := expand(m, set); err != nil || set.widths == 0 {
		return err
	}
	return lowerWidths(m, set)
}

// expand replaces each instruction that has a row in the set.
func expand(m *ir.Module, set Set) error {
	var e *expander
	for _, f := range m.Functions {
		for b := range f.Blocks {
			block := &f.Blocks[b]
			if !slices.ContainsFunc(block.Insts, func(id ir.ID) bool { return set.rowFor(m, id) != nil }) {
				continue
			}
			if e == nil {
				e = newExpander(m, set)
			}
			for _, id := range block.Insts {
				if row := set.rowFor(m, id); row != nil {
					if typ := oddType(m, id); typ != 0 {
						return fmt.Errorf("cannot lower %s on an %v, whose length is not a literal", row.name, m.Op(typ))
					}
					e.lower(id, row)
				}
				e.Place(id)
			}
			block.Insts = e.Take()
		}
	}
	dropIntegerFunctions(m)
	return nil
}

// oddType returns the type of an operand that is made of numbers but is no plain vector, or zero.
func oddType(m *ir.Module, id ir.ID) ir.ID {
	for _, operand := range m.Refs(id) {
		if typ := m.Type(operand); m.Element(typ, 0) != 0 && m.Op(typ) != grammar.OpTypeVector {
			return typ
		}
	}
	return 0
}
