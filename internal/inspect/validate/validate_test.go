package validate

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/spv/asm"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/target"
)

func wantFault(t *testing.T, name string, err error, fault string) {
	t.Helper()
	if fault == "" && err != nil {
		t.Errorf("%s: refused: %v", name, err)
	} else if fault != "" && (err == nil || !strings.Contains(err.Error(), fault)) {
		t.Errorf("%s: got %v, want an error with %q", name, err, fault)
	}
}

func named(t testing.TB, name string) *example {
	for i := range examples {
		if examples[i].name == name {
			return &examples[i]
		}
	}
	t.Fatalf("no example %q", name)
	return nil
}

// One validator serves them all, so nothing may leak from a module to the next.
func TestExamplesGetTheirVerdicts(t *testing.T) {
	var v Validator
	for _, e := range examples {
		wantFault(t, e.name, v.Validate(e.module(t), e.options()), e.fault)
	}
}

func TestErrorShowsInstructionRuleAndLine(t *testing.T) {
	e := example{notes: `%file = OpString "a.comp"  OpName %x "x"`, body: "OpLine %file 7 1  %x = OpSNegate %int %f"}
	m := e.module(t)
	fault, _ := errors.AsType[*Error](Module(m, e.options()))
	const want = "operand 'Operand' has the wrong type: expected integer scalar, vector or cooperative matrix, found float32\n" +
		"    %x = OpSNegate %int %float_1\n    from a.comp:7"
	if fault == nil || fault.Error() != want || m.Op(fault.ID) != grammar.OpSNegate {
		t.Errorf("got %v, want %s", fault, want)
	}
}

func TestOptionsAllowOptionalFeatures(t *testing.T) {
	offset := &example{notes: bound, globals: texture2D, body: sample + "OpImageSampleExplicitLod %vec4 %t %v2 Lod|Offset %f %iv2", head: "OpCapability ImageGatherExtended"}
	wide := &example{head: "OpCapability Int64", globals: "%long = OpTypeInt 64 1  %l = OpConstantNull %long", body: "%x = OpBitCount %int %l"}
	for name, test := range map[string]struct {
		example *example
		options Options
	}{
		"relaxed":  {named(t, "unrelaxed vector"), Options{RelaxBlockLayout: true}},
		"std430":   {named(t, "tight uniform array"), Options{UniformBufferStandardLayout: true}},
		"scalar":   {named(t, "straddling vector"), Options{ScalarBlockLayout: true}},
		"skipped":  {named(t, "overlap"), Options{SkipBlockLayout: true}},
		"offset":   {offset, Options{AllowOffsetTextureOperand: true}},
		"bitwise":  {wide, Options{AllowAnyWidthBitwise: true}},
		"all":      {named(t, "tight uniform array"), Permissive(target.Any)},
		"size ids": {&example{modes: "none", notes: "OpExecutionModeId %main LocalSizeId %1u %1u %1u"}, Options{AllowLocalSizeID: true}},
	} {
		m := test.example.module(t)
		if Module(m, test.example.options()) == nil {
			t.Errorf("%s: accepted without the option", name)
		}
		test.options.Env = test.example.options().Env
		wantFault(t, name, Module(m, test.options), "")
	}
}

func TestHeaderIsChecked(t *testing.T) {
	for fault, damage := range map[string]func(data []byte){
		"unknown version":       func(data []byte) { data[6] = 2 },
		"too new for vulkan1.1": func(data []byte) { data[5] = 4 },
		"not below":             func(data []byte) { data[12] = 3 },
		"too many ids":          func(data []byte) { data[15] = 0xff },
	} {
		data := examples[0].binary(t)
		damage(data)
		m, _ := ir.Decode(data)
		wantFault(t, fault, Module(m, examples[0].options()), fault)
	}
}

func TestKernelIsAccepted(t *testing.T) {
	m := asm.MustParse(`; Version: 1.0
		OpCapability Kernel  OpCapability Addresses  %cl = OpExtInstImport "OpenCL.std"  OpMemoryModel Physical32 OpenCL
		OpEntryPoint Kernel %main "root"
		%void = OpTypeVoid  %float = OpTypeFloat 32  %uint = OpTypeInt 32 0  %one = OpConstant %uint 1
		%p = OpTypePointer CrossWorkgroup %float  %fn = OpTypeFunction %void %p
		%main = OpFunction %void None %fn  %data = OpFunctionParameter %p  %entry = OpLabel
		%at = OpInBoundsPtrAccessChain %p %data %one  %x = OpLoad %float %at  %y = OpExtInst %float %cl sqrt %x
		OpStore %data %y  OpReturn  OpFunctionEnd`)
	openCL, _ := target.Parse("opencl1.2")
	wantFault(t, "OpenCL", Module(m, Options{Env: openCL}), "")
	wantFault(t, "Vulkan", Module(m, Options{Env: target.Vulkan10}), "does not have the capability Kernel")
}

// built makes a compute shader in memory. Its IDs do not ascend in module order.
func built(body func(b *ir.Builder)) *ir.Module {
	m := ir.New(grammar.V1_4)
	var b ir.Builder
	b.Attach(m)
	main := m.Reserve()
	b.Begin(main, m.Intern(grammar.OpTypeFunction, 0, m.Void()), 0)
	b.Start(m.NewLabel())
	body(&b)
	b.Emit(grammar.OpReturn, 0)
	b.End()
	m.Capability(grammar.CapabilityShader)
	m.Add(grammar.OpMemoryModel, 0, ir.Word(grammar.AddressingModelLogical), ir.Word(grammar.MemoryModelGLSL450))
	m.Add(grammar.OpEntryPoint, 0, ir.AppendText([]ir.Word{ir.Word(grammar.ExecutionModelGLCompute), main}, "main")...)
	return m
}

func TestBuiltModulesAreChecked(t *testing.T) {
	negate := func(b *ir.Builder, operands ...ir.ID) ir.ID {
		return b.Emit(grammar.OpFNegate, b.Float(32), operands...)
	}
	for fault, body := range map[string]func(b *ir.Builder){
		"":                   func(b *ir.Builder) { b.Store(b.Local(b.Float(32)), negate(b, b.ConstFloat(1))) },
		"never defined":      func(b *ir.Builder) { negate(b, b.NewInst(grammar.OpUndef, b.Float(32))) },
		"ends before":        func(b *ir.Builder) { negate(b) },
		"not an ID":          func(b *ir.Builder) { negate(b, 1<<30) },
		"'Set' is not an ID": func(b *ir.Builder) { b.Emit(grammar.OpExtInst, b.Void(), 1<<30, 1) },
		"twice":              func(b *ir.Builder) { b.Place(negate(b, b.ConstFloat(1))) },
		"or lacks one":       func(b *ir.Builder) { b.Emit(grammar.OpFNegate, 0, b.ConstFloat(1)) },
		"is undefined":       func(b *ir.Builder) { b.Place(b.Reserve()) },
		"opcode is unkn":     func(b *ir.Builder) { b.Emit(9, 0) },
	} {
		wantFault(t, fault, Module(built(body), Options{}), fault)
	}
}

// Each of these would take minutes, or for ever, if a step were quadratic or exponential.
func TestHugeModulesAreAccepted(t *testing.T) {
	const cases, statements, depth = 16_000, 60_000, 100
	for name, body := range map[string]func(b *ir.Builder){
		"selections": func(b *ir.Builder) {
			value := b.Load(b.Local(b.Bool()))
			for range statements {
				then, end := b.NewLabel(), b.NewLabel()
				b.Emit(grammar.OpSelectionMerge, 0, end, 0)
				b.Emit(grammar.OpBranchConditional, 0, value, then, end)
				b.Start(then)
				b.Branch(end)
				b.Start(end)
			}
		},
		"cases": func(b *ir.Builder) {
			end := b.NewLabel()
			operands := []ir.Word{b.ConstInt(0), end}
			for i := range ir.Word(cases) {
				operands = append(operands, i, b.NewLabel())
			}
			b.Emit(grammar.OpSelectionMerge, 0, end, 0)
			b.Emit(grammar.OpSwitch, 0, operands...)
			var incoming []ir.Word
			for i := 1; i < len(operands); i += 2 {
				if i > 1 {
					b.Start(operands[i])
					b.Branch(end)
					incoming = append(incoming, b.ConstInt(1), operands[i])
				}
			}
			b.Start(end)
			b.Emit(grammar.OpPhi, b.Int(32, true), append(incoming, b.ConstInt(0), end-1)...)
		},
		"doubling structs": func(b *ir.Builder) {
			from, to := b.Float(32), b.Float(32)
			for range depth {
				from, to = b.Add(grammar.OpTypeStruct, 0, from, from), b.Add(grammar.OpTypeStruct, 0, to, to)
			}
			b.Emit(grammar.OpCopyLogical, to, b.Load(b.Local(from)))
		},
	} {
		wantFault(t, name, Module(built(body), Options{}), "")
	}
}

func TestSharedStructsAreLaidOutOnce(t *testing.T) {
	const depth = 29
	e := example{notes: blockNotes, globals: "%s0 = OpTypeStruct %float "}
	e.notes += "OpMemberDecorate %s0 0 Offset 0 "
	for i := 1; i <= depth; i++ {
		e.globals += fmt.Sprintf("%%s%d = OpTypeStruct %%s%d %%s%[2]d ", i, i-1)
		e.notes += fmt.Sprintf("OpMemberDecorate %%s%d 0 Offset 0  OpMemberDecorate %%s%[1]d 1 Offset %d ", i, 2<<i)
	}
	e.globals += fmt.Sprintf("%%S = OpTypeStruct %%s%d", depth) + storage
	wantFault(t, "doubling block", Module(e.module(t), e.options()), "")
}

func TestReusedValidatorDoesNotAllocate(t *testing.T) {
	var v Validator
	for _, e := range examples {
		if m, options := e.module(t), e.options(); e.fault == "" && !strings.Contains(e.notes, "OpDecorationGroup") {
			options.AllowLinesOutsideSource = true // as in a compile
			if n := testing.AllocsPerRun(2, func() { _ = v.Validate(m, options) }); n != 0 {
				t.Errorf("%s: %v allocations", e.name, n)
			}
		}
	}
}

// Run it with -v for the list.
func TestOnlyVendorOpcodesLackATypeRule(t *testing.T) {
	vendor := regexp.MustCompile(`(INTEL|ALTERA|NV|AMDX?|QCOM|ARM|VALVE)$`)
	var without []string
	for _, in := range grammar.Instructions() {
		if int(in.Op) < len(rules) && rules[in.Op] != nil {
			continue
		}
		if without = append(without, in.Name); !vendor.MatchString(in.Name) {
			t.Errorf("%s has no type rule", in.Name)
		}
	}
	t.Logf("%d of %d opcodes have no type rule:\n%s", len(without), len(grammar.Instructions()), strings.Join(without, "\n"))
	for _, in := range grammar.FindExtSet(grammar.SetGLSL).Instructions {
		if glslRules[in.Op] == nil {
			t.Errorf("%s of GLSL.std.450 has no type rule", in.Name)
		}
	}
}

// A rule that lists too many operands, or makes demands of a literal, would read the wrong words.
func TestRulesFitTheGrammar(t *testing.T) {
	for op, r := range rules {
		if r == nil {
			continue
		}
		info := grammar.Op(op).Info()
		if r.result != 0 && !info.HasType {
			t.Errorf("%s has no result", info.Name)
		}
		for n, operand := range info.Operands {
			w := r.rest
			if n < len(r.operands) {
				w = r.operands[n]
			}
			if w != 0 && !operand.Kind.IsID() {
				t.Errorf("operand %d of %s is no ID", n, info.Name)
			}
		}
	}
}

func TestTablesMatchTheirConstants(t *testing.T) {
	for _, test := range [][2]string{
		{geometryInputs.String(), "InputPoints, InputLines, InputLinesAdjacency, InputTrianglesAdjacency or Triangles"},
		{meshOutputs.String(), "OutputPoints, OutputLinesEXT or OutputTrianglesEXT"},
		{stencilFront.String(), "StencilRefUnchangedFrontAMD, StencilRefGreaterFrontAMD or StencilRefLessFrontAMD"},
		{sizeModes.String(), "LocalSize, LocalSizeId or TileShadingRateQCOM"},
		{(depthReplacing | reconverges).String(), "DepthReplacing or MaximallyReconvergesKHR"},
		{(kernel | callable | meshEXT).String(), "Kernel, CallableKHR or MeshEXT"},
	} {
		if test[0] != test[1] {
			t.Errorf("got %s, want %s", test[0], test[1])
		}
	}
	for _, e := range grammar.KindCapability.Info().Enumerants {
		if e.Value >= 64*capabilityWords {
			t.Errorf("the set of capabilities has no room for %s", e.Name)
		}
	}
}

func FuzzDecodeAndValidate(f *testing.F) {
	for _, e := range examples {
		f.Add(e.binary(f))
	}
	vulkan, _ := target.Parse("vulkan1.3")
	var v Validator
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := ir.Decode(data)
		if err != nil {
			return
		}
		if universal := v.Validate(m, Options{}); v.Validate(m, Options{Env: vulkan}) == nil && universal != nil {
			t.Errorf("Vulkan accepts what SPIR-V does not: %v", universal)
		}
	})
}

func BenchmarkValidate(b *testing.B) {
	e := named(b, "sampling")
	m, options := e.module(b), e.options()
	var v Validator
	for b.Loop() {
		if err := v.Validate(m, options); err != nil {
			b.Fatal(err)
		}
	}
}

func TestShortcutsNeverChangeTheVerdict(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var v Validator
	for _, e := range examples {
		original := e.module(t)
		for range 50 {
			m := original.Clone()
			mutate(m, random)
			data, _ := m.Encode()
			m, err := ir.Decode(data)
			if err != nil {
				continue
			}
			quick := v.Validate(m, e.options())
			m.DefineRaw(m.Reserve(), grammar.OpNop, 0, nil, nil) // turns the shortcuts off
			if full := v.Validate(m, e.options()); fmt.Sprint(quick) != fmt.Sprint(full) {
				t.Errorf("%s: %v with shortcuts, %v without", e.name, quick, full)
			}
		}
	}
}

// spirv-val counts the name as a use of the value. In the specification a name has no meaning, and can be on any result.
func TestAStoredHalfCanHaveAName(t *testing.T) {
	e := example{head: halfHead, notes: `OpName %h "h"  ` + blockNotes, globals: halfBuffer, body: loadHalf}
	wantFault(t, "named half", Module(e.module(t), e.options()), "")
}

// spirv-val lets this pass, but no tool could say which location is meant.
func TestAGroupCannotContradictADecoration(t *testing.T) {
	e := example{stage: "Vertex", uses: "%v", globals: input("%float"),
		notes: "OpDecorate %g Location 1  %g = OpDecorationGroup  OpDecorate %v Location 0  OpGroupDecorate %g %v"}
	wantFault(t, "two locations", Module(e.module(t), e.options()), "with another value")
}

func TestUngroupingARepeatedDecorationLeavesItOnce(t *testing.T) {
	e := named(t, "group repeats a decoration")
	m := e.module(t)
	m.Ungroup()
	if wantFault(t, e.name, Module(m, e.options()), ""); len(m.Sections[ir.Annotations]) != 1 {
		t.Errorf("%d decorations are left", len(m.Sections[ir.Annotations]))
	}
}
