package lower_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/inspect/validate"
	"github.com/goshade/goshade/internal/pass/lower"
	"github.com/goshade/goshade/internal/spv/asm"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/target"
)

// module returns a library of one function, which applies an instruction to its parameters.
// Types are named as in i32, u16x2 and f64x3, and a+b is a struct.
func module(instruction, result string, params ...string) *ir.Module {
	var types, body strings.Builder
	declared := map[string]bool{}
	var declare func(name string) string
	declare = func(name string) string {
		id := "%" + strings.ReplaceAll(name, "+", "_")
		if declared[name] {
			return id
		}
		declared[name] = true
		text := map[byte]string{'i': "OpTypeInt %s 1", 'u': "OpTypeInt %s 0", 'f': "OpTypeFloat %s"}[name[0]]
		if first, second, ok := strings.Cut(name, "+"); ok {
			text = "OpTypeStruct " + declare(first) + " " + declare(second)
		} else if scalar, n, ok := strings.Cut(name, "x"); ok {
			text = "OpTypeVector " + declare(scalar) + " " + n
		} else {
			text = fmt.Sprintf(text, name[1:])
		}
		fmt.Fprintln(&types, id, "=", text)
		return id
	}
	signature, operands := declare(result), ""
	for i, param := range params {
		signature, operands = signature+" "+declare(param), fmt.Sprint(operands, " %p", i)
		fmt.Fprintf(&body, "%%p%d = OpFunctionParameter %s\n", i, declare(param))
	}
	call := instruction + " " + declare(result)
	if !strings.HasPrefix(instruction, "Op") {
		call = "OpExtInst " + declare(result) + " %glsl " + instruction
	}
	return asm.MustParse(`OpCapability Shader OpCapability Linkage OpCapability IntegerFunctions2INTEL
		OpCapability Int8 OpCapability Int16 OpCapability Int64 OpCapability Float16 OpCapability Float64
		OpExtension "SPV_INTEL_shader_integer_functions2"
		%glsl = OpExtInstImport "GLSL.std.450"
		OpMemoryModel Logical GLSL450
		OpDecorate %f LinkageAttributes "f" Export
		` + types.String() + "%signature = OpTypeFunction " + signature + `
		%f = OpFunction ` + declare(result) + " None %signature\n" + body.String() + `
		%entry = OpLabel
		%result = ` + call + operands + `
		OpReturnValue %result
		OpFunctionEnd`)
}

// machine runs the one block of a module's function.
type machine struct {
	m      *ir.Module
	values []eval.Value
	args   []eval.Value
}

func newMachine(m *ir.Module) *machine {
	vm := &machine{m: m, values: make([]eval.Value, m.Len())}
	for id := range m.All() {
		typ, size := m.Type(id), 1
		if m.Op(typ) == grammar.OpTypeStruct {
			typ, size = m.Arg(typ, 0), 2
		}
		if t, ok := eval.TypeOf(m, typ); ok {
			vm.values[id] = eval.Value{Type: t, Bits: make([]uint64, size*t.Len())}
		}
		if bits, ok := m.ConstBits(id); ok {
			vm.values[id].Bits[0] = bits
		} else if m.Op(id) == grammar.OpConstantComposite {
			vm.concatenate(id)
		}
	}
	return vm
}

func (vm *machine) concatenate(id ir.ID) {
	bits := vm.values[id].Bits[:0]
	for _, part := range vm.m.Args(id) {
		bits = append(bits, vm.values[part].Bits...)
	}
}

func (vm *machine) param(i int) eval.Value { return vm.values[vm.m.Functions[0].Params[i]] }

func (vm *machine) run(t *testing.T) eval.Value {
	m, insts := vm.m, vm.m.Functions[0].Blocks[0].Insts
	for _, id := range insts[:len(insts)-1] {
		in, operands, result := eval.Instruction{Op: m.Op(id)}, m.Args(id), vm.values[id]
		switch in.Op {
		case grammar.OpCompositeConstruct, grammar.OpCopyObject:
			vm.concatenate(id)
			continue
		case grammar.OpCompositeExtract:
			result.Bits[0] = vm.values[operands[0]].Bits[operands[1]]
			continue
		case grammar.OpExtInst:
			in.Ext, operands = grammar.ExtOp(operands[1]), operands[2:]
		}
		vm.args = vm.args[:0]
		for _, operand := range operands {
			vm.args = append(vm.args, vm.values[operand])
		}
		shifts := in.Op >= grammar.OpShiftRightLogical && in.Op <= grammar.OpShiftLeftLogical
		if !eval.Fold(in, result.Type, result.Bits, vm.args...) || shifts && slices.Max(vm.args[1].Bits) >= uint64(result.Scalar.Bits()) {
			t.Fatalf("%s is not defined for %x", asm.Format(m, id), vm.args)
		}
	}
	return vm.values[m.Arg(insts[len(insts)-1], 0)]
}

// pair is an instruction and its lowering.
type pair struct {
	t              *testing.T
	name           string
	plain, lowered *machine
}

func lowerBy(t *testing.T, m *ir.Module, names string) *ir.Module {
	t.Helper()
	var set lower.Set
	if err := set.Add(names); err != nil {
		t.Fatal(err)
	}
	m = m.Clone()
	if err := lower.Run(m, set); err != nil {
		t.Fatal(err)
	}
	if err := validate.Module(m, validate.Permissive(target.Any)); err != nil {
		t.Fatalf("%v\n%s", err, asm.Text(m, asm.Style{}))
	}
	return m
}

func newPair(t *testing.T, names, instruction, result string, params ...string) *pair {
	t.Helper()
	m := module(instruction, result, params...)
	lowered := lowerBy(t, m, names)
	if text := asm.Disassemble(lowered, asm.Style{RawIDs: true}); strings.Contains(text, " "+instruction+" ") {
		t.Fatalf("%s is still there:\n%s", instruction, text)
	}
	return &pair{t, fmt.Sprint(names, " ", instruction, params), newMachine(m), newMachine(lowered)}
}

// check gives the components of the parameters their values, in order, and compares the results.
func (p *pair) check(components ...uint64) {
	for i, rest := 0, components; len(rest) > 0; i++ {
		param := p.plain.param(i)
		for c := range param.Bits {
			param.Bits[c], rest = rest[0]&param.Scalar.Mask(), rest[1:]
		}
		copy(p.lowered.param(i).Bits, param.Bits)
	}
	want, got := p.plain.run(p.t), p.lowered.run(p.t)
	isNaN := func(bits uint64) bool { return want.Scalar.IsFloat() && math.IsNaN(want.Scalar.ToFloat(bits)) }
	if !slices.EqualFunc(want.Bits, got.Bits, func(a, b uint64) bool { return a == b || isNaN(a) && isNaN(b) }) {
		p.t.Fatalf("%s of %x: got %x, want %x", p.name, components, got.Bits, want.Bits)
	}
}

const withBitfields = "packing,useBitfieldInsert,useBitfieldExtract"

func TestUnpackingIsExactForEveryCode(t *testing.T) {
	t.Parallel()
	for _, names := range []string{"all", withBitfields} {
		for _, name := range []string{"UnpackSnorm2x16", "UnpackUnorm2x16", "UnpackHalf2x16"} {
			p := newPair(t, names, name, "f32x2", "u32")
			for code := uint64(0); code < 1<<16; code += 2 {
				p.check(code | (code^0x8001)<<16)
			}
		}
		for _, name := range []string{"UnpackSnorm4x8", "UnpackUnorm4x8"} {
			p := newPair(t, names, name, "f32x4", "u32")
			for code := range uint64(1 << 8) {
				p.check(code*0x01010101 ^ 0x00ff5580)
			}
		}
	}
}

func floatBits(v float64) uint64 { return uint64(math.Float32bits(float32(v))) }

var specialFloats = []uint64{0, 1, floatBits(1), floatBits(2), floatBits(65519.996), floatBits(65520), 0x7f7fffff, 0x7f800000, 0x7f800001, 0x7fc00000}

// around checks a number and the floats on either side of it, with both signs.
func (p *pair) around(bits uint64) {
	for _, v := range [...]uint64{max(bits, 1) - 1, bits, bits + 1} {
		negated := v | 1<<31
		p.check([]uint64{v, negated, v, negated}[:p.plain.param(0).Len()]...)
	}
}

func TestPackingIsExactAtEveryRoundingBoundary(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, param string
		largest     float64
	}{{"PackUnorm2x16", "f32x2", 65535}, {"PackSnorm2x16", "f32x2", 32767}, {"PackUnorm4x8", "f32x4", 255}, {"PackSnorm4x8", "f32x4", 127}} {
		plain, fields := newPair(t, "all", c.name, "u32", c.param), newPair(t, withBitfields, c.name, "u32", c.param)
		for code := 0.5; code < c.largest; code++ {
			if plain.around(floatBits(code / c.largest)); int(code)%61 == 0 {
				fields.around(floatBits(code / c.largest))
			}
		}
		for _, bits := range specialFloats {
			plain.around(bits)
		}
	}
}

func TestPackingHalvesIsExactAtEveryRoundingBoundary(t *testing.T) {
	t.Parallel()
	p := newPair(t, "all", "PackHalf2x16", "u32", "f32x2")
	for half := range uint64(0x7bff) {
		p.around(floatBits((eval.Float16.ToFloat(half) + eval.Float16.ToFloat(half+1)) / 2))
	}
	for _, bits := range specialFloats {
		p.around(bits)
	}
}

func integerEdges(width int) []uint64 {
	top, random := uint64(1)<<(width-1), rand.New(rand.NewPCG(uint64(width), 0))
	edges := []uint64{0, 1, 2, 0xff, 0x100, 0x7fff, 0x8000, 0xffff, 0x1ffffff, top - 1, top, top + 1, 2*top - 2, 2*top - 1}
	for range 10 {
		edges = append(edges, random.Uint64()>>random.IntN(64))
	}
	return edges
}

func TestIntegerLoweringsAgreeOnEdgeValues(t *testing.T) {
	t.Parallel()
	for _, width := range []int{8, 16, 32, 64} {
		i, u := fmt.Sprint("i", width, "x2"), fmt.Sprint("u", width, "x2")
		unary := []*pair{newPair(t, "all", "OpBitReverse", i, i), newPair(t, "all", "OpBitCount", "i32x2", u)}
		binary := []*pair{newPair(t, "all", "OpSMulExtended", i+"+"+i, i, i), newPair(t, "all", "OpAbsISubINTEL", u, i, i)}
		for _, name := range []string{"OpIAddCarry", "OpISubBorrow", "OpUMulExtended"} {
			binary = append(binary, newPair(t, "all", name, u+"+"+u, u, u))
		}
		for _, name := range []string{"IAddSat", "ISubSat", "IAverage", "IAverageRounded"} {
			binary = append(binary, newPair(t, "all", "Op"+name+"INTEL", i, i, i), newPair(t, "all", "OpU"+name[1:]+"INTEL", u, u, u))
		}
		binary = append(binary, newPair(t, "all", "OpAbsUSubINTEL", u, u, u))
		if width == 32 {
			binary = append(binary, newPair(t, "all", "OpIMul32x16INTEL", i, i, i), newPair(t, "all", "OpUMul32x16INTEL", u, u, u))
			unary = append(unary, newPair(t, "all", "FindILsb", i, u), newPair(t, "all", "FindSMsb", i, i), newPair(t, "all", "FindUMsb", i, u))
			for _, names := range []string{"all", "integerFunctions2"} {
				unary = append(unary, newPair(t, names, "OpUCountLeadingZerosINTEL", u, u), newPair(t, names, "OpUCountTrailingZerosINTEL", u, u))
			}
		}
		for _, a := range integerEdges(width) {
			for _, p := range unary {
				p.check(a, -a)
			}
			for _, b := range integerEdges(width) {
				for _, p := range binary {
					p.check(a, b, b, ^a)
				}
			}
		}
	}
}

func TestBitfieldsAgreeForEveryOffsetAndCount(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(3, 4))
	for _, width := range []uint64{16, 32, 64} {
		i, u := fmt.Sprint("i", width, "x2"), fmt.Sprint("u", width)
		insert := newPair(t, "all", "OpBitFieldInsert", i, i, i, "i32", "u16")
		signed, unsigned := newPair(t, "all", "OpBitFieldSExtract", i, i, "i32", "i32"), newPair(t, "all", "OpBitFieldUExtract", u, u, "u32", "i64")
		for offset := range width + 1 {
			for count := range width - offset + 1 {
				a, b := random.Uint64(), random.Uint64()
				insert.check(a, ^a, b, ^b, offset, count)
				signed.check(a, ^a, offset, count)
				unsigned.check(a, offset, count)
			}
		}
	}
}

func TestExponentsAgreeAcrossTheRange(t *testing.T) {
	t.Parallel()
	for _, s := range []eval.Scalar{eval.Float16, eval.Float32, eval.Float64} {
		f, bias := fmt.Sprint("f", s.Bits(), "x2"), map[eval.Scalar]int{eval.Float16: 15, eval.Float32: 127, eval.Float64: 1023}[s]
		frexp, ldexp := newPair(t, "all", "FrexpStruct", f+"+i32x2", f), newPair(t, "all", "Ldexp", f, f, "i32x2")
		sign := uint64(1) << (s.Bits() - 1)
		for _, x := range []uint64{0, 1, 5, s.FromFloat(math.Ldexp(1, 1-bias)), s.FromFloat(0.1), s.FromFloat(1), s.FromFloat(math.Inf(1)) - 1} {
			frexp.check(x, x|sign)
			for exponent := 2 - bias; exponent <= bias+1; exponent++ {
				if scaled := math.Ldexp(s.ToFloat(x), exponent); x == 0 || scaled >= math.Ldexp(1, 1-bias) {
					ldexp.check(x, x|sign, uint64(exponent), uint64(exponent))
				}
			}
		}
		ldexp.check(s.FromFloat(1), 0, 1<<31, 1<<31) // far too small
	}
}

func TestFrexpStoresThroughItsPointer(t *testing.T) {
	m := asm.MustParse(`OpCapability Shader OpCapability Linkage
		%glsl = OpExtInstImport "GLSL.std.450"
		OpMemoryModel Logical GLSL450
		%float = OpTypeFloat 32
		%int = OpTypeInt 32 1
		%pointer = OpTypePointer Function %int
		%signature = OpTypeFunction %float %float %pointer
		%f = OpFunction %float None %signature
		%x = OpFunctionParameter %float
		%e = OpFunctionParameter %pointer
		%entry = OpLabel
		%result = OpExtInst %float %glsl Frexp %x %e
		OpReturnValue %result
		OpFunctionEnd`)
	if text := asm.Disassemble(lowerBy(t, m, "frexp"), asm.Style{}); strings.Contains(text, "Frexp") || !strings.Contains(text, "OpStore") {
		t.Error(text)
	}
}

func TestOnlyWhatIsNamedIsLowered(t *testing.T) {
	for _, c := range []struct {
		m                   *ir.Module
		names, want, absent string
	}{
		{module("PackHalf2x16", "u32", "f32x2"), "unpackHalf2x16, PACKUNORM2X16", "PackHalf2x16", "OpSelect"},
		{module("PackSnorm4x8", "u32", "f32x4"), withBitfields, "OpBitFieldInsert", "OpShift"},
		{module("PackSnorm4x8", "u32", "f32x4"), "all,useBitfieldInsert", "OpShift", "OpBitFieldInsert"},
		{module("UnpackSnorm4x8", "f32x4", "u32"), withBitfields, "OpBitFieldSExtract", "OpShift"},
		{module("OpUCountLeadingZerosINTEL", "u32", "u32"), "countLeadingZeros", "FindUMsb", "INTEL"},
		{module("OpUCountLeadingZerosINTEL", "u32", "u32"), "all", "OpShift", "FindUMsb"},
		{module("OpUAverageINTEL", "u32", "u32", "u32"), "addSaturate", "SPV_INTEL_shader_integer_functions2", "OpShift"},
	} {
		if text := asm.Disassemble(lowerBy(t, c.m, c.names), asm.Style{}); !strings.Contains(text, c.want) || strings.Contains(text, c.absent) {
			t.Errorf("%s: want %s and no %s in\n%s", c.names, c.want, c.absent, text)
		}
	}
}

func TestVectorsOfUnknownLengthAreRefused(t *testing.T) {
	m := module("OpBitCount", "u32x2", "u32x2")
	vector := m.Type(m.Functions[0].ID)
	m.Reintern()
	m.Define(vector, grammar.OpTypeVectorIdEXT, 0, m.Arg(vector, 0), m.ConstUint(2))
	var set lower.Set
	if err := set.Add("all"); err != nil {
		t.Fatal(err)
	}
	if err := lower.Run(m, set); err == nil || !strings.Contains(err.Error(), "cannot lower bitCount") {
		t.Errorf("got %v", err)
	}
}

func TestUnknownNamesAreExplained(t *testing.T) {
	for name, want := range map[string]string{"findMsbb": "did you mean findMSB?", "all,": "the names are all, packing"} {
		if err := new(lower.Set).Add(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", name, err, want)
		}
	}
}
