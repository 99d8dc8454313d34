package opt_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/internal/dev/randglsl"
	"github.com/goshade/goshade/internal/dev/testenv"
	"github.com/goshade/goshade/internal/inspect/validate"
	"github.com/goshade/goshade/internal/pass/opt"
	"github.com/goshade/goshade/internal/spv/asm"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/target"
)

// described is main calling "outer" on line 3, which calls "inner" on line 7. There, the variable t
// gets the square of the input on line 7, and a value that nothing uses on line 3.
const described = `OpExtension "SPV_KHR_non_semantic_info" %set = OpExtInstImport "NonSemantic.Shader.DebugInfo.100"
	-- %file = OpString "a.frag"  %sMain = OpString "main"  %sOuter = OpString "outer"  %sInner = OpString "inner"  %sT = OpString "t"  %sG = OpString "g" ;types
	%three = OpConstant %uint 3  %local = OpTypePointer Function %float  %private = OpTypePointer Private %float  %g = OpVariable %private Private
	%source = OpExtInst %void %set DebugSource %file
	%unit = OpExtInst %void %set DebugCompilationUnit %three %three %source %three
	%dFloat = OpExtInst %void %set DebugTypeBasic %file %three %three %three
	%dType = OpExtInst %void %set DebugTypeFunction %three %void
	%dMain = OpExtInst %void %set DebugFunction %sMain %dType %source %three %three %unit %sMain %three %three
	%dOuter = OpExtInst %void %set DebugFunction %sOuter %dType %source %three %three %unit %sOuter %three %three
	%dInner = OpExtInst %void %set DebugFunction %sInner %dType %source %three %three %unit %sInner %three %three
	%dT = OpExtInst %void %set DebugLocalVariable %sT %dFloat %source %three %three %dInner %three
	%dG = OpExtInst %void %set DebugGlobalVariable %sG %dFloat %source %three %three %unit %sG %g %three
	%plain = OpExtInst %void %set DebugExpression
	-- %1 = OpExtInst %void %set DebugScope %dMain  %2 = OpExtInst %void %set DebugFunctionDefinition %dMain %main
	%3 = OpExtInst %void %set DebugLine %source %three %three %three %three
	OpStore %g %x  %y = OpFunctionCall %float %outer %x` + storeY + `OpFunctionEnd
	%outer = OpFunction %float None %formula  %p = OpFunctionParameter %float  %4 = OpLabel
	%5 = OpExtInst %void %set DebugScope %dOuter  %6 = OpExtInst %void %set DebugFunctionDefinition %dOuter %outer
	%7 = OpExtInst %void %set DebugLine %source %seven %seven %three %three
	%8 = OpFunctionCall %float %inner %p  OpReturnValue %8  OpFunctionEnd
	%inner = OpFunction %float None %formula  %q = OpFunctionParameter %float  %9 = OpLabel  %t = OpVariable %local Function
	%10 = OpExtInst %void %set DebugScope %dInner  %11 = OpExtInst %void %set DebugFunctionDefinition %dInner %inner
	%12 = OpExtInst %void %set DebugDeclare %dT %t %plain
	%13 = OpExtInst %void %set DebugLine %source %seven %seven %three %three
	%square = OpFMul %float %q %q  OpStore %t %square  %result = OpLoad %float %t
	%14 = OpExtInst %void %set DebugLine %source %three %three %three %three
	%unused = OpFNegate %float %q  OpStore %t %unused  OpReturnValue %result`

// debuggerView lists a module's code as a debugger sees it, as in "OpFMul at inner:7 main:3".
func debuggerView(m *ir.Module) (view []string) {
	name := func(described ir.ID) string {
		for grammar.ExtOp(m.Arg(described, 1)) == grammar.ShaderDebugLexicalBlock {
			described = m.Arg(described, 5)
		}
		return m.Text(m.Arg(described, 2), 0)
	}
	var scope, line ir.ID
	for id := range m.All() {
		text := m.Op(id).String()
		switch op, isDebug := m.DebugOp(id); {
		case m.Op(id) == grammar.OpLabel || m.Op(id) == grammar.OpFunctionEnd || op == grammar.ShaderDebugNoScope:
			scope, line = 0, 0
			continue
		case op == grammar.ShaderDebugScope:
			scope = id
			continue
		case op == grammar.ShaderDebugLine:
			line = m.Arg(id, 3)
			continue
		case op == grammar.ShaderDebugValue || op == grammar.ShaderDebugDeclare:
			text = name(m.Arg(id, 2))
			for _, index := range m.Args(id)[5:] {
				text += fmt.Sprint(".", m.Arg(index, 0))
			}
			text += "=" + m.Op(m.Arg(id, 3)).String()
		case isDebug || scope == 0:
			continue
		}
		text += fmt.Sprintf(" at %s:%d", name(m.Arg(scope, 2)), m.Arg(line, 0))
		for call := m.Arg(scope, 3); call != 0; call = m.Arg(call, 4) {
			text += fmt.Sprintf(" %s:%d", name(m.Arg(call, 3)), m.Arg(m.Arg(call, 2), 0))
		}
		view = append(view, text)
	}
	return view
}

func TestDebugInformationFollowsInliningAndPromotion(t *testing.T) {
	m := foreign(described)
	wantCounts(t, optimize(t, m, speed), "OpFunction=1 DebugFunctionDefinition=1 DebugInlinedAt=2 DebugInfoNone=1 Private=0")
	want := []string{
		"g=OpLoad at main:3",
		"OpFMul at inner:7 outer:7 main:3",
		"t=OpFMul at inner:7 outer:7 main:3",
		"t=OpUndef at inner:3 outer:7 main:3",
		"OpStore at main:3",
		"OpReturn at main:3",
	}
	if got := debuggerView(m); !slices.Equal(got, want) {
		t.Errorf("a debugger sees\n%s", strings.Join(got, "\n"))
	}
}

func TestStrippingRemovesDebugInformation(t *testing.T) {
	wantCounts(t, optimize(t, foreign(described), opt.Options{Strip: true}), "OpExtInst=0 OpExtInstImport=0 OpExtension=0 OpString=0")
}

func withGlslang(t *testing.T, source string) *ir.Module {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a.spv")
	testenv.RunPeer(t, []byte(source), "glslang", "--stdin", "-S", "comp", "--target-env", "vulkan1.2", "-gVS", "-o", path)
	binary, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	m, err := ir.Decode(binary)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestPartsAndParametersKeepTheirNames(t *testing.T) {
	m := withGlslang(t, shader(`struct S { float a, b[2]; }; void f(inout float p) { p *= w; }--
		S s; s.a = u; s.b[n] = w; f(s.a); x = s.a + s.b[i];`))
	optimize(t, m, speed)
	view := strings.Join(debuggerView(m), "\n")
	for _, want := range []string{"s.1=OpVariable at main", "s.0=OpLoad at main", "p=OpLoad at f:8 main:10", "p=OpFMul at f:8 main:10", "s.0=OpFMul at main"} {
		if !strings.Contains(view, want) {
			t.Errorf("no %q in\n%s", want, view)
		}
	}
}

// opcodes lists a module's capabilities, variables and code.
func opcodes(m *ir.Module) (ops []grammar.Op) {
	inCode := false
	for id := range m.All() {
		op := m.Op(id)
		if inCode = inCode || op == grammar.OpFunction; op == grammar.OpCapability || op == grammar.OpVariable || inCode && !m.IsDebugInfo(id) {
			ops = append(ops, op)
		}
	}
	return ops
}

func withGoshade(t *testing.T, source string) *ir.Module {
	t.Helper()
	result, err := goshade.Compile(t.Context(), "test.comp", []byte(source), &goshade.Options{DebugInfo: goshade.DebugInfoWithSource})
	if err != nil {
		t.Fatal(err)
	}
	return (*ir.Handle)(result.Module).Module()
}

// optimizeAlike optimizes a module with its debug information and without, and compares the code.
func optimizeAlike(t *testing.T, m *ir.Module, goal opt.Goal) {
	t.Helper()
	bare := m.Clone()
	err := errors.Join(new(opt.Optimizer).Run(t.Context(), bare, opt.Options{Goal: goal, Strip: true}),
		new(opt.Optimizer).Run(t.Context(), m, opt.Options{Goal: goal}), validate.Module(m, validate.Permissive(target.Any)))
	if err != nil || !slices.Equal(opcodes(m), opcodes(bare)) {
		t.Errorf("the code differs, or is invalid: %v", err)
	}
}

func TestDebugInformationChangesNoCode(t *testing.T) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			optimizeAlike(t, withGoshade(t, randglsl.Program(seed)), opt.Speed+opt.Goal(seed%2))
		})
	}
}

func TestSpirvValAcceptsOptimizedDebugInformation(t *testing.T) {
	for seed := range uint64(2) {
		m := withGlslang(t, randglsl.Program(seed))
		optimizeAlike(t, m, opt.Speed+opt.Goal(seed%2))
		binary, _ := m.Encode()
		testenv.RunPeer(t, binary, "spirv-val", "--target-env", "vulkan1.2", "-")
	}
}

func TestDebugInformationHasItsOwnBudget(t *testing.T) {
	calls := "void f0(float a) {}\n"
	for level := range 40 {
		calls += fmt.Sprintf("void f%d(float a) { f%d(a); f%[2]d(a); }\n", level+1, level)
	}
	m := withGoshade(t, shader(calls+"--\nf40(u);"))
	if err := new(opt.Optimizer).Run(t.Context(), m, speed); err != nil || m.Len() > 1<<20 {
		t.Errorf("%d instructions were made: %v", m.Len(), err)
	}
}

func TestDamagedDebugInformationIsRefusedOrHarmless(t *testing.T) {
	var validator validate.Validator
	var optimizer opt.Optimizer
	random, rules, accepted := rand.New(rand.NewPCG(1, 7)), validate.Permissive(target.Any), 0
	for _, passes := range []opt.Pass{0, opt.Inline | opt.Promote} {
		original := foreign(described)
		if passes != 0 {
			opt.Apply(original, passes)
		}
		results := slices.DeleteFunc(slices.Collect(original.All()), func(id ir.ID) bool { return !original.Op(id).Info().HasResult })
		debug := slices.DeleteFunc(slices.Clone(results), func(id ir.ID) bool { return !original.IsDebugInfo(id) })
		for range 1500 {
			m, id := original.Clone(), debug[random.IntN(len(debug))]
			args := slices.Clone(m.Args(id))
			if n := 1 + random.IntN(len(args)-1); n == 1 {
				args[1] = m.Arg(debug[random.IntN(len(debug))], 1)
			} else {
				args[n] = results[random.IntN(len(results))]
			}
			if m.Define(id, grammar.OpExtInst, m.Type(id), args...); validator.Validate(m, rules) != nil {
				continue
			}
			accepted++
			damage := asm.Format(m, id)
			if err := errors.Join(optimizer.Run(t.Context(), m, speed), validator.Validate(m, rules)); err != nil {
				t.Fatalf("%s: %v", damage, err)
			}
		}
	}
	if accepted < 100 {
		t.Errorf("only %d mutants were optimized", accepted)
	}
}

func TestDebugValuesNeedNoCapabilityOfTheirOwn(t *testing.T) {
	const source = `#version 450
		#extension GL_EXT_shader_explicit_arithmetic_types : require
		layout(binding = 0) buffer B { float16_t a, b; u8vec2 c, d; };
		void main() { float16_t copied = a; b = copied; float16_t dead = a * a; u8vec2 sum = c + c; d = sum; }`
	options := goshade.Options{TargetEnv: "vulkan1.2", DebugInfo: goshade.DebugInfoWithoutSource}
	result, err := goshade.Compile(t.Context(), "a.comp", []byte(source), &options)
	if err != nil {
		t.Fatal(err)
	}
	wantCounts(t, optimize(t, (*ir.Handle)(result.Module).Module(), speed), "Float16=0 Int8=1 DebugValue=1")
	if _, err := goshade.Compile(t.Context(), "a.comp", []byte(strings.Replace(source, "a * a", "a", 1)), &options); err != nil {
		t.Errorf("with no arithmetic even before optimizing: %v", err)
	}
}
