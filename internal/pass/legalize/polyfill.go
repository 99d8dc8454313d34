package legalize

import (
	"fmt"
	"slices"

	"github.com/goshade/goshade/internal/pass/lower"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// polyfill is a formula for an instruction. Rows are named as in GLSL, so several may share a name.
type polyfill struct {
	name    string
	op      grammar.Op
	ext     grammar.ExtOp                     // of GLSL.std.450
	applies func(m *ir.Module, id ir.ID) bool // nil for always
	formula func(e *editor, result ir.ID, args []ir.ID) ir.ID
}

const ext = grammar.OpExtInst

var polyfills = [...]polyfill{
	{"inverse", ext, grammar.GLSLMatrixInverse, nil, inverse},
	{"determinant", ext, grammar.GLSLDeterminant, nil, determinant},
	{"outerProduct", grammar.OpOuterProduct, 0, nil, outerProduct},
	{"transpose", grammar.OpTranspose, 0, nil, transpose},

	{"mod", grammar.OpFMod, 0, nil, floatMod},
	{"smod", grammar.OpSMod, 0, nil, signedMod},
	{"srem", grammar.OpSRem, 0, nil, signedRemainder},
	{"modf", ext, grammar.GLSLModfStruct, nil, modf},
	{"radians", ext, grammar.GLSLRadians, nil, radians},
	{"degrees", ext, grammar.GLSLDegrees, nil, degrees},
	{"asinh", ext, grammar.GLSLAsinh, nil, asinh},
	{"acosh", ext, grammar.GLSLAcosh, nil, acosh},
	{"atanh", ext, grammar.GLSLAtanh, nil, atanh},
	{"quantizeToF16", grammar.OpQuantizeToF16, 0, nil, quantizeToHalf},
	{"isnan", grammar.OpIsNan, 0, isAtMost32Bits, isNaN},
	{"isinf", grammar.OpIsInf, 0, isAtMost32Bits, isInfinite},
	{"classifyDouble", grammar.OpIsNan, 0, isDouble, isNaN},
	{"classifyDouble", grammar.OpIsInf, 0, isDouble, isInfinite},
	{"nmin", ext, grammar.GLSLNMin, nil, numberMin},
	{"nmax", ext, grammar.GLSLNMax, nil, numberMax},
	{"nclamp", ext, grammar.GLSLNClamp, nil, numberClamp},
	{"insertComponent", grammar.OpVectorInsertDynamic, 0, nil, insertComponent},
	{"bitcast", grammar.OpBitcast, 0, regroupsBits, bitcastByWords},

	{"trunc", ext, grammar.GLSLTrunc, nil, truncate},
	{"round", ext, grammar.GLSLRound, nil, roundEven},
	{"round", ext, grammar.GLSLRoundEven, nil, roundEven},
	{"sinh", ext, grammar.GLSLSinh, nil, sinh},
	{"cosh", ext, grammar.GLSLCosh, nil, cosh},
	{"tanh", ext, grammar.GLSLTanh, nil, tanh},
	{"integerMinMax", ext, grammar.GLSLSAbs, nil, integerAbs},
	{"integerMinMax", ext, grammar.GLSLSSign, nil, integerSign},
	{"integerMinMax", ext, grammar.GLSLSMin, nil, signedMin},
	{"integerMinMax", ext, grammar.GLSLSMax, nil, signedMax},
	{"integerMinMax", ext, grammar.GLSLSClamp, nil, signedClamp},
	{"integerMinMax", ext, grammar.GLSLUMin, nil, unsignedMin},
	{"integerMinMax", ext, grammar.GLSLUMax, nil, unsignedMax},
	{"integerMinMax", ext, grammar.GLSLUClamp, nil, unsignedClamp},

	{"faceforward", ext, grammar.GLSLFaceForward, nil, faceForward},
	{"scalarLength", ext, grammar.GLSLLength, isScalar, scalarLength},
	{"scalarDistance", ext, grammar.GLSLDistance, isScalar, scalarDistance},
	{"scalarNormalize", ext, grammar.GLSLNormalize, isScalar, scalarNormalize},
	{"scalarFaceforward", ext, grammar.GLSLFaceForward, isScalar, faceForward},
	{"scalarReflect", ext, grammar.GLSLReflect, isScalar, scalarReflect},
	{"scalarRefract", ext, grammar.GLSLRefract, isScalar, scalarRefract},

	{"integerDot", grammar.OpSDot, 0, nil, signedDot},
	{"integerDot", grammar.OpUDot, 0, nil, unsignedDot},
	{"integerDot", grammar.OpSUDot, 0, nil, mixedDot},
	{"integerDot", grammar.OpSDotAccSat, 0, nil, signedDot},
	{"integerDot", grammar.OpUDotAccSat, 0, nil, unsignedDot},
	{"integerDot", grammar.OpSUDotAccSat, 0, nil, mixedDot},
}

func isScalar(m *ir.Module, id ir.ID) bool       { return m.Components(m.Type(m.Arg(id, 2))) == 1 }
func isAtMost32Bits(m *ir.Module, id ir.ID) bool { return m.Width(m.Type(m.Arg(id, 0))) <= 32 }

func isDouble(m *ir.Module, id ir.ID) bool { return !isAtMost32Bits(m, id) }

// Polyfill replaces instructions by calls to functions that compute them, one for each combination of types.
// The names are those in the table above and those of package lower. The functions have the Const control, so a
// printer can treat a call as it would the instruction.
//
// Whatever the names, the forms of modf and frexp that write through a pointer become those that return a struct.
func Polyfill(m *ir.Module, names ...string) error {
	p := polyfiller{m: m, helpers: map[string]ir.ID{}, unexpanded: map[ir.ID]bool{}}
	for _, name := range names {
		before := len(p.rows)
		for i := range polyfills {
			if polyfills[i].name == name {
				p.rows = append(p.rows, &polyfills[i])
			}
		}
		if len(p.rows) == before {
			if err := p.lowered.Add(name); err != nil {
				return err
			}
		}
	}
	if !p.hasWork() {
		return nil
	}
	p.e = edit(m)
	for i := 0; i < len(m.Functions); i++ { // a formula may use an instruction that has one too
		if !p.unexpanded[m.Functions[i].ID] {
			p.e.rewriteIn(m.Functions[i], p.visit)
		}
	}
	p.e.finish()
	return lower.Run(m, p.lowered)
}

type polyfiller struct {
	e          *editor
	ignored    [unusualKey + 1]bool // by keyOf: the instructions known to have no row
	m          *ir.Module
	rows       []*polyfill
	lowered    lower.Set
	helpers    map[string]ir.ID // by instruction and types
	unexpanded map[ir.ID]bool   // the helpers that hold just their instruction, for package lower
}

// operandsOf returns an instruction's values, without the set and number of an extended one.
func operandsOf(m *ir.Module, id ir.ID) (operands []ir.ID) {
	for i, operand := range m.Refs(id) {
		if i > 0 || m.Op(id) != ext {
			operands = append(operands, operand)
		}
	}
	return operands
}

func (p *polyfiller) hasWork() bool {
	m := p.m
	for id := range m.Code() {
		if !p.ignored[keyOf(m, id)] && (writesThroughPointer(m, id) || p.find(id) != nil) {
			return true
		}
	}
	return false
}

const (
	firstExtendedKey = 1 << 9 // no opcode lies between this and unusualKey
	unusualKey       = 1<<10 - 1
)

// keyOf numbers the usual instructions, and then the extended ones of any set. The rest share unusualKey.
func keyOf(m *ir.Module, id ir.ID) uint {
	op := m.Op(id)
	if op == ext {
		return min(firstExtendedKey+uint(m.Arg(id, 1)), unusualKey)
	}
	return min(uint(op), unusualKey)
}

// find returns the row for an instruction, or nil. What package lower will expand gets a row with no formula.
func (p *polyfiller) find(id ir.ID) *polyfill {
	op, extOp := p.m.Op(id), p.m.GLSLOp(id)
	key, hasRow := keyOf(p.m, id), false
	if p.ignored[key] {
		return nil
	}
	for _, row := range p.rows {
		if row.op == op && row.ext == extOp {
			if hasRow = true; row.applies == nil || row.applies(p.m, id) {
				return row
			}
		}
	}
	if name := p.lowered.NameOf(p.m, id); name != "" {
		return &polyfill{name: name, op: op, ext: extOp}
	}
	if key != unusualKey && (op != ext || extOp != 0) {
		p.ignored[key] = !hasRow // Polyfill lowers no widths, so the opcode decides
	}
	return nil
}

func writesThroughPointer(m *ir.Module, id ir.ID) bool {
	op := m.GLSLOp(id)
	return op == grammar.GLSLModf || op == grammar.GLSLFrexp
}

func (p *polyfiller) visit(id ir.ID) (keep bool) {
	e := p.e
	if !writesThroughPointer(p.m, id) {
		p.outline(id)
		return true
	}
	pointer := e.Arg(id, 3)
	pairType := e.Intern(grammar.OpTypeStruct, 0, e.Type(id), e.Pointee(e.Type(pointer)))
	pair := e.GLSL(p.m.GLSLOp(id)+1, pairType, e.Arg(id, 2)) // the struct form follows the other
	p.outline(pair)
	e.Store(pointer, e.Extract(pair, 1))
	e.Define(id, grammar.OpCompositeExtract, e.Type(id), pair, 0)
	return true
}

// outline turns an instruction that has a row into a call.
func (p *polyfiller) outline(id ir.ID) {
	e := p.e
	row := p.find(id)
	if row == nil {
		return
	}
	result, operands := e.Type(id), operandsOf(p.m, id)
	types := e.typesOf(operands)
	key := fmt.Sprint(row.op, row.ext, result, types)
	if p.helpers[key] == 0 {
		p.helpers[key] = e.helper(row.name, grammar.FunctionControlConst, result, types, func(h *editor, args []ir.ID) ir.ID {
			for i, arg := range args {
				h.Name(arg, "xyzw"[i:i+1])
			}
			if row.formula != nil {
				return row.formula(h, result, args)
			}
			words := h.Args(id)
			return h.Emit(row.op, result, slices.Concat(words[:len(words)-len(args)], args)...)
		})
		p.unexpanded[p.helpers[key]] = row.formula == nil
	}
	e.Define(id, grammar.OpFunctionCall, result, append([]ir.Word{p.helpers[key]}, operands...)...)
}
