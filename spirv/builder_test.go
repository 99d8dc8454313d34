package spirv_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/dev/testenv"
	"github.com/goshade/goshade/spirv"
)

func finish(t *testing.T, b *spirv.Builder) *spirv.Module {
	t.Helper()
	module, err := b.Finish()
	if err != nil {
		t.Fatal(err)
	}
	return module
}

func encode(t *testing.T, module *spirv.Module) []byte {
	t.Helper()
	data, err := module.Encode()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// wantValid asks spirv-val, in a subtest so that the rest runs without it.
func wantValid(t *testing.T, module *spirv.Module, env string) {
	t.Helper()
	t.Run("spirv-val", func(t *testing.T) { testenv.RunPeer(t, encode(t, module), "spirv-val", "--target-env", env, "-") })
}

// wantText checks that the disassembly has the pieces, in order.
func wantText(t *testing.T, module *spirv.Module, pieces ...string) {
	t.Helper()
	rest := module.String()
	for _, piece := range pieces {
		var found bool
		if _, rest, found = strings.Cut(rest, piece); !found {
			t.Fatalf("%q is missing or out of order in\n%v", piece, module)
		}
	}
}

// compute builds a compute shader around a body.
func compute(body func(b *spirv.Builder)) *spirv.Builder {
	b := spirv.NewBuilder(spirv.Version1_5)
	main := b.Func(b.TypeVoid()).Define(func([]spirv.Value) { body(b) })
	return b.EntryPoint(spirv.ExecutionModelGLCompute, main, "main").ExecutionMode(main, spirv.ExecutionModeLocalSize(1, 1, 1))
}

func TestDocumentedExamplesAreValid(t *testing.T) {
	for env, build := range map[string]func() (*spirv.Module, error){"vulkan1.1": squareRoots, "vulkan1.0": cutOut, "opencl1.2": saxpy} {
		module, err := build()
		if err != nil {
			t.Fatal(err)
		}
		wantValid(t, module, env)
	}
}

func TestStructuredHelpersNest(t *testing.T) {
	module := finish(t, compute(func(b *spirv.Builder) {
		i32, boolean := b.TypeInt(32, 1), b.TypeBool()
		i := b.Var(spirv.StorageClassFunction, i32, b.Int(0))
		b.Loop(func() spirv.Value { return b.SLessThan(boolean, i.Load(), b.Int(9)) }, func() {
			b.SwitchCases(i.Load(),
				spirv.Case{Literals: []int64{-1, 2}, Body: func() { b.Continue() }},
				spirv.Case{Body: func() {
					b.Loop(nil, func() { b.IfElse(b.Bool(true), func() { b.Break() }, func() { b.Return() }) }, nil)
					b.If(b.Bool(false), func() { b.Break() }, spirv.SelectionControlFlatten)
				}})
			b.Var(spirv.StorageClassFunction, boolean).Named("late").Store(b.Bool(true))
		}, func() { i.Store(b.IAdd(i32, i.Load(), b.Int(1))) }, spirv.LoopControlUnroll())
	}))
	wantText(t, module, "%late = OpVariable", "OpLoopMerge", "Unroll", "OpSwitch", " -1 ", "OpLoopMerge", "Flatten", "OpIAdd", "OpReturn")
	wantValid(t, module, "vulkan1.2")
}

func TestForwardReferences(t *testing.T) {
	module := finish(t, compute(func(b *spirv.Builder) {
		u32 := b.TypeInt(32, 0)
		pick := b.Func(u32, b.TypeBool()).Named("pick")
		entry, header, exit, next := b.Block(), b.NewBlock(), b.NewBlock(), b.Forward()
		b.Branch(header).Start(header)
		count := b.Phi(u32, spirv.Incoming{Value: b.Uint(0), Block: entry}, spirv.Incoming{Value: next, Block: header})
		next.ReplaceUses(b.IAdd(u32, count, b.FunctionCall(u32, pick, b.Bool(true))).Named("next"))
		b.LoopMerge(exit, header).BranchConditional(b.ULessThan(b.TypeBool(), next, b.Uint(5)), header, exit).Start(exit)
		pick.Define(func(args []spirv.Value) {
			b.IfElse(args[0], func() { b.ReturnValue(b.Uint(1)) }, func() { b.ReturnValue(b.Uint(2)) })
		})

		link := b.Forward()
		b.TypeForwardPointer(link, spirv.StorageClassPhysicalStorageBuffer)
		node := b.TypeStruct(link).Decorate(spirv.DecorationBlock()).DecorateMember(0, spirv.DecorationOffset(0))
		link.ReplaceUses(b.TypePointer(spirv.StorageClassPhysicalStorageBuffer, node))
	}))
	wantText(t, module, "PhysicalStorageBuffer64", "OpPhi", "%next", "%next = OpIAdd", "%pick = OpFunction", "OpUnreachable")
	wantValid(t, module, "vulkan1.2")
}

func TestOperandsPickTheirEncoding(t *testing.T) {
	b := compute(func(b *spirv.Builder) {
		b.ControlBarrier(spirv.ScopeWorkgroup, b.Uint(2), spirv.MemorySemanticsAcquireRelease|spirv.MemorySemanticsWorkgroupMemory).Named("sync")
		half := b.Var(spirv.StorageClassPrivate, b.TypeVector(b.TypeFloat(16), 2)).Decorate(spirv.DecorationUserSemantic("A"))
		half.Store(b.FloatOf(b.TypeVector(b.TypeFloat(16), 2), 1.5))
		b.IntOf(b.TypeInt(8, 1), -2)
		b.CopyMemory(half, half, spirv.MemoryAccess{}, spirv.MemoryAccessVolatile())
	})
	b.ExecutionMode(b.Functions()[0], spirv.ExecutionModeLocalSizeHintId(b.Uint(2), b.Uint(2), b.Uint(2)))
	wantText(t, finish(t, b), "OpCapability Float16", "OpExecutionModeId", `OpString "sync"`, "OpDecorateString", "OpConstant %half 0x1.8p+0",
		"OpConstant %char -2", "OpLine", "OpControlBarrier %uint_2 %uint_2 %uint_264", "OpNoLine", "OpCopyMemory", "None Volatile")
}

func TestOnlyUndecoratedTypesAndConstantsAreInterned(t *testing.T) {
	b := spirv.NewBuilder(spirv.Version1_0)
	f32, stride := b.TypeFloat(32), spirv.DecorationArrayStride(4)
	array, block, spec := b.TypeRuntimeArray(f32), b.TypeStruct(f32), b.SpecConstant(f32, 0)
	if f32 != b.TypeFloat(32) || b.Float(1) != b.FloatOf(f32, 1) || array != b.TypeRuntimeArray(f32) {
		t.Error("equal types or constants differ")
	}
	if block == b.TypeStruct(f32) || array == b.TypeRuntimeArray(f32, stride) || spec == b.SpecConstant(f32, 0) {
		t.Error("what may be decorated was merged")
	}
}

func TestMisuseIsReportedWithItsCall(t *testing.T) {
	type builder = *spirv.Builder
	local := func(b builder) spirv.Value {
		return b.Var(spirv.StorageClassFunction, b.TypeVector(b.TypeFloat(32), 2))
	}
	for _, test := range []struct {
		want string
		body func(b builder)
	}{
		{"FAdd: argument 3 is the zero Value", func(b builder) { b.FAdd(b.TypeFloat(32), b.Float(1), spirv.Value{}) }},
		{"Sqrt: argument 2 is the zero Value", func(b builder) { b.GLSL().Sqrt(b.TypeFloat(32), spirv.Value{}) }},
		{"FNegate: the result type is an OpConstant", func(b builder) { b.FNegate(b.Float(1), b.Float(1)) }},
		{"Undef: argument 1 is a Value of another Builder", func(b builder) { b.Undef(spirv.NewBuilder(spirv.Version1_0).TypeBool()) }},
		{"Store: argument 1 is the zero Value", func(b builder) { spirv.Value{}.Store(b.Int(1)) }},
		{"Load: the OpConstant is no typed pointer", func(b builder) { b.Int(1).Load() }},
		{"Access: index 1 selects nothing from an OpTypeVector", func(b builder) { local(b).Access(b.Int(2)) }},
		{"Extract: index 1 selects nothing from an OpTypeInt", func(b builder) { b.Int(1).Extract(0) }},
		{"Nop: OpNop follows the end of its block, an OpReturn", func(b builder) { b.Return().Nop() }},
		{"Start: the block before it has no terminator", func(b builder) { b.Start(b.NewBlock()) }},
		{"NewBlock: an OpBranch uses this block, which was never started", func(b builder) { b.Branch(b.NewBlock()) }},
		{"Forward: an OpCopyObject uses this forward reference", func(b builder) { b.CopyObject(b.TypeBool(), b.Forward()) }},
		{"Func: the function was never defined", func(b builder) { b.Func(b.TypeVoid()) }},
		{"Define: the function has a result", func(b builder) { b.Func(b.TypeBool()).Define(func([]spirv.Value) {}) }},
		{"Load: the OpLoad uses an OpVariable of another function", func(b builder) {
			v := local(b)
			b.Func(b.TypeVoid()).Define(func([]spirv.Value) { v.Load() })
		}},
		{"Break: it is not in the body", func(b builder) { b.Break() }},
		{"Continue: it is not in the body", func(b builder) { b.SwitchCases(b.Int(0), spirv.Case{Body: func() { b.Continue() }}) }},
		{"SwitchCases: there are two defaults", func(b builder) { b.SwitchCases(b.Int(0), spirv.Case{}, spirv.Case{}) }},
		{"If: argument 1 is the zero Value", func(b builder) { b.If(spirv.Value{}, nil) }},
		{"Decorate: every equal type is this same one", func(b builder) { b.TypeRuntimeArray(b.TypeBool()).Decorate(spirv.DecorationArrayStride(4)) }},
		{"Decorate: argument 2 is the zero value", func(b builder) { b.Decorate(b.Int(0), spirv.Decoration{}) }},
		{"DecorateMember: the OpTypeStruct has no member 0", func(b builder) { b.TypeStruct().DecorateMember(0) }},
		{"Constant: a literal number needs", func(b builder) { b.Constant(b.TypeBool(), 1) }},
		{"FloatOf: the type must be a floating-point", func(b builder) { b.FloatOf(b.TypeInt(32, 0), 1) }},
		{"Capability: OpCapability has the unknown Capability 999", func(b builder) { b.Capability(999) }},
		{"Source: argument 3 is left out", func(b builder) { b.Source(spirv.SourceLanguageGLSL, 450, spirv.Value{}, "text") }},
		{"MemoryBarrier: argument 1 is nil", func(b builder) { b.MemoryBarrier(nil, nil) }},
		{"Extension: a string cannot hold a zero byte", func(b builder) { b.Extension("a\x00b") }},
		{"TypeStruct: the operands take 70000 words", func(b builder) { b.TypeStruct(slices.Repeat([]spirv.Value{b.TypeBool()}, 70000)...) }},
		{"Remove: an OpLoad still uses the OpVariable", func(b builder) { local(b).Load().Operands()[0].Remove() }},
		{"SetLiteral: with 2 as literal 0", func(b builder) { local(b).Load(spirv.MemoryAccessVolatile()).SetLiteral(0, 2) }},
		{"Before: that place is not in a function", func(b builder) { b.Before(b.TypeBool()) }},
	} {
		_, err := compute(test.body).Finish()
		misuse, ok := errors.AsType[*spirv.BuildError](err)
		if !ok || !strings.Contains(err.Error(), test.want) || filepath.Base(misuse.File) != "builder_test.go" {
			t.Errorf("got %v, want %q in this file", err, test.want)
		}
	}
}

func TestCodeNeedsAFunction(t *testing.T) {
	if _, err := spirv.NewBuilder(spirv.Version1_0).Return().Finish(); err == nil || !strings.Contains(err.Error(), "must stand in a function") {
		t.Errorf("got %v", err)
	}
}

func TestValidationNamesTheLineOfGo(t *testing.T) {
	var line int
	module := finish(t, compute(func(b *spirv.Builder) {
		_, _, line, _ = runtime.Caller(0)
		b.FAdd(b.TypeFloat(32), b.Float(1), b.Int(1))
	}))
	if err, want := module.Validate(nil), fmt.Sprintf("builder_test.go:%d", line+1); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}
