package opt_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/dev/randglsl"
	"github.com/goshade/goshade/internal/pass/opt"
	"github.com/goshade/goshade/internal/spv/asm"
	"github.com/goshade/goshade/internal/spv/ir"
)

// These tests are of what goshade's own front ends do not write.

// foreign assembles a module from three parts that "--" separates: what precedes the memory
// model, what follows the entry point, and the body of main with any further functions.
func foreign(text string) *ir.Module {
	parts := strings.Split(text, "--")
	before, after, _ := strings.Cut(parts[1], ";types")
	return asm.MustParse(`; Version: 1.3
		OpCapability Shader ` + parts[0] + `
		OpMemoryModel Logical GLSL450
		OpEntryPoint Fragment %main "main" %in %out
		OpExecutionMode %main OriginUpperLeft ` + before + `
		OpDecorate %in Location 0
		OpDecorate %out Location 0
		%void = OpTypeVoid
		%bool = OpTypeBool
		%float = OpTypeFloat 32
		%uint = OpTypeInt 32 0
		%action = OpTypeFunction %void
		%formula = OpTypeFunction %float %float
		%input = OpTypePointer Input %float
		%output = OpTypePointer Output %float
		%in = OpVariable %input Input
		%out = OpVariable %output Output
		%zero = OpConstant %float 0
		%one = OpConstant %float 1
		%seven = OpConstant %uint 7 ` + after + `
		%main = OpFunction %void None %action
		%entry = OpLabel
		%x = OpLoad %float %in
		` + parts[2] + `
		OpFunctionEnd`)
}

const storeY = "\nOpStore %out %y\nOpReturn\n"

func TestModulesOfOtherProducers(t *testing.T) {
	for _, e := range []example{
		{"decoration groups", `-- OpDecorate %g NoContraction %g = OpDecorationGroup OpGroupDecorate %g %y %dead
			-- %dead = OpFMul %float %x %x  %y = OpFAdd %float %x %zero` + storeY, "OpFAdd=1 NoContraction=1 OpFMul=0"},
		{"float controls", `OpCapability SignedZeroInfNanPreserve OpExtension "SPV_KHR_float_controls"
			-- OpExecutionMode %main SignedZeroInfNanPreserve 32 -- %y = OpFAdd %float %x %zero` + storeY, "OpFAdd=1"},
		{"invariant outputs", `-- OpDecorate %out Invariant -- %y = OpFMul %float %x %zero` + storeY, "OpFMul=1"},
		{"unknown instructions", `OpExtension "SPV_KHR_non_semantic_info" %set = OpExtInstImport "NonSemantic.Mystery"
			-- -- %y = OpFNegate %float %x  %a = OpExtInst %void %set 1 %y  %b = OpExtInst %void %set 1 %y OpReturn`, "OpExtInst=2 OpFNegate=1"},
		{"unknown decorations are copied", `-- OpDecorate %r Uniform
			-- %a = OpFunctionCall %float %f %x  %y = OpFunctionCall %float %f %a` + storeY + `OpFunctionEnd
			%f = OpFunction %float None %formula  %p = OpFunctionParameter %float  %top = OpLabel
			%r = OpFMul %float %p %one OpReturnValue %r`, "OpFunction=1 OpFMul=2 Uniform=2"},
		{"DontInline", `-- -- %y = OpFunctionCall %float %f %x` + storeY + `OpFunctionEnd
			%f = OpFunction %float DontInline %formula  %p = OpFunctionParameter %float  %top = OpLabel
			%r = OpFMul %float %p %one OpReturnValue %r`, "OpFunctionCall=1 OpFMul=0"},
		{"a variable that a callee shares", `-- ;types
			%private = OpTypePointer Private %float  %g = OpVariable %private Private
			-- OpStore %g %x  %y = OpFunctionCall %float %f %x` + storeY + `OpFunctionEnd
			%f = OpFunction %float DontInline %formula  %p = OpFunctionParameter %float  %top = OpLabel
			%r = OpLoad %float %g OpReturnValue %r`, "OpStore=2 OpVariable=3"},
		{"a variable that an import can reach through an export", `OpCapability Linkage
			-- OpDecorate %f LinkageAttributes "f" Export OpDecorate %outside LinkageAttributes "outside" Import ;types
			%private = OpTypePointer Private %float  %g = OpVariable %private Private
			%outside = OpFunction %float None %formula  %q = OpFunctionParameter %float OpFunctionEnd
			-- OpStore %g %x  %y = OpFunctionCall %float %outside %x` + storeY + `OpFunctionEnd
			%f = OpFunction %float None %formula  %p = OpFunctionParameter %float  %top = OpLabel
			%r = OpLoad %float %g OpReturnValue %r`, "OpStore=2"},
		{"return from a loop whose values live on", `-- -- %y = OpFunctionCall %float %f %x` + storeY + `OpFunctionEnd
			%f = OpFunction %float None %formula  %p = OpFunctionParameter %float  %top = OpLabel OpBranch %head
			%head = OpLabel  %v = OpPhi %float %p %top %next %step  %low = OpFOrdLessThan %bool %v %zero
			OpLoopMerge %done %step None OpBranchConditional %low %early %step
			%early = OpLabel OpReturnValue %v
			%step = OpLabel  %next = OpFSub %float %v %one  %more = OpFOrdLessThan %bool %one %next OpBranchConditional %more %head %done
			%done = OpLabel  %r = OpFMul %float %next %next OpReturnValue %r`, "OpFunction=1 OpLoopMerge=1 OpVariable=2"},
		{"hidden loads and stores", `%glsl = OpExtInstImport "GLSL.std.450" -- ;types
			%local = OpTypePointer Function %float
			-- %y = OpFunctionCall %float %f %one` + storeY + `OpFunctionEnd
			%f = OpFunction %float None %formula  %p = OpFunctionParameter %float  %top = OpLabel
			%a = OpVariable %local Function  %b = OpVariable %local Function
			%fraction = OpExtInst %float %glsl Modf %p %a  OpCopyMemory %b %a  %r = OpLoad %float %b OpReturnValue %r`, "OpExtInst=0 Function=0 %float_1=2"},
		{"line marks", `-- %file = OpString "a.frag" -- OpLine %file 3 0  %dead = OpFNegate %float %x
			OpLine %file 4 0  %y = OpFMul %float %x %x` + storeY, "OpLine=1 4=1"},
	} {
		t.Run(e.name, func(t *testing.T) { wantCounts(t, optimize(t, foreign(e.source), speed), e.counts) })
	}
}

func TestACalleeDoesNotWriteWhatItTakesByValue(t *testing.T) {
	m := asm.MustParse(`OpCapability Addresses OpCapability Kernel OpMemoryModel Physical32 OpenCL
		OpEntryPoint Kernel %main "main" OpDecorate %copy FuncParamAttr ByVal
		%void = OpTypeVoid  %uint = OpTypeInt 32 0  %one = OpConstant %uint 1  %two = OpConstant %uint 2
		%local = OpTypePointer Function %uint  %global = OpTypePointer CrossWorkgroup %uint
		%callee = OpTypeFunction %void %local  %kernel = OpTypeFunction %void %global
		%f = OpFunction %void None %callee  %copy = OpFunctionParameter %local  %top = OpLabel OpStore %copy %two OpReturn OpFunctionEnd
		%main = OpFunction %void None %kernel  %out = OpFunctionParameter %global  %entry = OpLabel
		%v = OpVariable %local Function %one  %call = OpFunctionCall %void %f %v  %y = OpLoad %uint %v` + storeY + "OpFunctionEnd")
	wantCounts(t, optimize(t, m, speed), "OpFunctionCall=1 ByVal=1 %uint_1=2")
}

func TestFreezingFoldsCompositeExpressions(t *testing.T) {
	m := foreign(`-- OpDecorate %s SpecId 0 OpDecorate %on SpecId 1 ;types
		%vec2 = OpTypeVector %float 2  %mat2 = OpTypeMatrix %vec2 2  %null = OpConstantNull %mat2
		%s = OpSpecConstant %float 2  %on = OpSpecConstantFalse %bool
		%m = OpSpecConstantOp %mat2 CompositeInsert %s %null 1 0
		%column = OpSpecConstantOp %vec2 CompositeExtract %m 1
		%swapped = OpSpecConstantOp %vec2 VectorShuffle %column %column 1 2
		%part = OpSpecConstantOp %float CompositeExtract %swapped 1
		%y = OpSpecConstantOp %float Select %on %part %one --` + storeY)
	options := opt.Options{Goal: opt.Speed, Specs: []opt.Spec{{"0", "5.5"}, {"1", "true"}}, Freeze: true}
	wantCounts(t, optimize(t, m, options), "OpConstant=1 5.5=1 OpSpecConstantOp=0 OpTypeMatrix=0")
}

func TestConstantsThatShareAnIDAreSetTogether(t *testing.T) {
	m := foreign(`-- OpName %n "n" OpDecorate %n SpecId 0 OpDecorate %twin SpecId 0 OpDecorate %on SpecId 0 OpDecorate %other SpecId 1 ;types
		%int = OpTypeInt 32 1  %n = OpSpecConstant %int 0  %twin = OpSpecConstant %uint 1  %on = OpSpecConstantFalse %bool
		%other = OpSpecConstant %int -3
		-- %sum = OpIAdd %uint %twin %other  %real = OpConvertSToF %float %sum  %y = OpSelect %float %on %real %one` + storeY)
	options := opt.Options{Goal: opt.Speed, Specs: []opt.Spec{{"n", "-2"}}, Freeze: true}
	wantCounts(t, optimize(t, m, options), "OpConstant=1 -5=1")
}

func TestStrippingLeavesNoNamesOrLines(t *testing.T) {
	m := foreign(`-- %file = OpString "a.frag" OpSource GLSL 450 %file OpName %out "color" -- OpLine %file 4 0 %y = OpFMul %float %x %one` + storeY)
	wantCounts(t, optimize(t, m, opt.Options{Strip: true}), "OpName=0 OpString=0 OpSource=0 OpLine=0 OpFMul=1")
}

func TestEveryPassKeepsRandomProgramsValid(t *testing.T) {
	for seed := range uint64(12) {
		optimize(t, compile(t, "random.comp", randglsl.Program(seed)), opt.Options{Goal: opt.Speed + opt.Goal(seed%2)})
	}
}

func TestReuseChangesNothing(t *testing.T) {
	var reused opt.Optimizer
	for seed := range uint64(12) {
		m := compile(t, "random.comp", randglsl.Program(seed))
		var outputs [2][]byte
		for i, o := range []*opt.Optimizer{&reused, new(opt.Optimizer)} {
			twin := m.Clone()
			if err := o.Run(t.Context(), twin, speed); err != nil {
				t.Fatal(err)
			}
			outputs[i], _ = twin.Encode()
		}
		if len(outputs[0]) == 0 || !bytes.Equal(outputs[0], outputs[1]) {
			t.Errorf("seed %d: a reused optimizer gives other bytes", seed)
		}
	}
}

func BenchmarkOptimize(b *testing.B) {
	var modules []*ir.Module
	for seed := range uint64(20) {
		modules = append(modules, compile(b, "random.comp", randglsl.Program(seed)))
	}
	var o opt.Optimizer
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		b.StopTimer()
		m := modules[i%len(modules)].Clone()
		m.Grow(4*m.Len(), 16*m.Len()) // as in a compiler that has seen other shaders
		b.StartTimer()
		if err := o.Run(b.Context(), m, speed); err != nil {
			b.Fatal(err)
		}
	}
}
