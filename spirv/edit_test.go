package spirv_test

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade/spirv"
)

func assemble(t *testing.T, text string) *spirv.Module {
	t.Helper()
	module, err := spirv.Assemble(text, &spirv.AssembleOptions{Version: spirv.Version1_4})
	if err != nil {
		t.Fatal(err)
	}
	return module
}

func named(t *testing.T, b *spirv.Builder, name string) spirv.Value {
	t.Helper()
	for _, v := range b.Instructions() {
		if v.Name() == name {
			return v
		}
	}
	t.Fatalf("nothing is named %q", name)
	return spirv.Value{}
}

const editable = `
	OpCapability Shader
	OpMemoryModel Logical GLSL450
	OpEntryPoint GLCompute %main "main" %a %b
	OpExecutionMode %main LocalSize 1 1 1
	OpName %a "a" OpName %b "b" OpName %two "two" OpName %sum "sum" OpName %helper "helper"
	OpDecorate %group RelaxedPrecision
	%group = OpDecorationGroup
	OpGroupDecorate %group %a %b
	%void = OpTypeVoid %fn = OpTypeFunction %void %int = OpTypeInt 32 1
	%two = OpConstant %int 2
	%pair = OpTypeArray %int %two
	%ptr = OpTypePointer Private %pair
	%a = OpVariable %ptr Private
	%b = OpVariable %ptr Private
	%main = OpFunction %void None %fn
	%entry = OpLabel
	%sum = OpIAdd %int %two %two
	OpBranch %exit
	%exit = OpLabel
	%phi = OpPhi %int %sum %entry
	OpReturn
	OpFunctionEnd
	%helper = OpFunction %void None %fn
	%only = OpLabel
	OpReturn
	OpFunctionEnd`

func TestEditingNothingKeepsTheBytes(t *testing.T) {
	built, err := cutOut()
	if err != nil {
		t.Fatal(err)
	}
	want := encode(t, built)
	decoded, err := spirv.Decode(want)
	if err != nil {
		t.Fatal(err)
	}
	if got := encode(t, finish(t, spirv.Edit(decoded))); !bytes.Equal(got, want) {
		t.Error("the bytes changed")
	}
}

func TestDocumentedEditsWork(t *testing.T) {
	original, err := squareRoots()
	if err != nil {
		t.Fatal(err)
	}
	moved, err := rebind(original, 0, 3)
	if err != nil {
		t.Fatal(err)
	}
	module, err := fasterRoots(moved)
	if err != nil {
		t.Fatal(err)
	}
	wantText(t, original, "DescriptorSet 0", " Sqrt ")
	wantText(t, module, "DescriptorSet 3", "InverseSqrt", "OpFMul", "OpStore")
	if text := module.String(); strings.Contains(text, "DescriptorSet 0") || strings.Contains(text, " Sqrt ") {
		t.Errorf("what was replaced is still there:\n%s", text)
	}
	wantValid(t, module, "vulkan1.1")
}

func TestGroupDecorationsChangeOneAtATime(t *testing.T) {
	b := spirv.Edit(assemble(t, editable))
	named(t, b, "a").Undecorate(spirv.DecorationKindRelaxedPrecision)
	_, onA := named(t, b, "a").Decoration(spirv.DecorationKindRelaxedPrecision)
	_, onB := named(t, b, "b").Decoration(spirv.DecorationKindRelaxedPrecision)
	if onA || !onB {
		t.Errorf("a has it: %t; b has it: %t", onA, onB)
	}
	wantValid(t, finish(t, b), "spv1.4")
}

func TestAReplacementMovesAboveItsUsers(t *testing.T) {
	b := spirv.Edit(assemble(t, editable))
	two := named(t, b, "two")
	two.ReplaceUses(b.Int(5))
	two.Remove()
	module := finish(t, b)
	wantText(t, module, "%int_5 = OpConstant", "OpTypeArray %int %int_5", "OpIAdd %int %int_5 %int_5")
	wantValid(t, module, "spv1.4")
}

func TestSplittingABlockUpdatesPhis(t *testing.T) {
	b := spirv.Edit(assemble(t, editable))
	b.After(named(t, b, "sum")).If(b.Bool(true), func() { b.Nop() }).Block().Named("merge")
	module := finish(t, b)
	wantText(t, module, "OpPhi %int %sum %merge")
	wantValid(t, module, "spv1.4")
}

func TestRemovalTakesAnnotationsAndInterfaceAlong(t *testing.T) {
	b := spirv.Edit(assemble(t, editable))
	named(t, b, "helper").Remove()
	named(t, b, "a").Remove()
	module := finish(t, b)
	if text := module.String(); strings.Contains(text, "helper") || strings.Contains(text, "%a") {
		t.Errorf("a trace is left:\n%s", text)
	}
	wantValid(t, module, "spv1.4")
}

func TestCodeAtTheStartOfABlockFollowsItsPhis(t *testing.T) {
	b := spirv.Edit(assemble(t, editable))
	for _, block := range b.Functions()[0].Blocks() {
		b.AtStart(block).GLSL().SAbs(b.TypeInt(32, 1), b.Int(-1))
		code := slices.DeleteFunc(block.Instructions(), func(v spirv.Value) bool { return v.Op() == spirv.OpPhi })
		if code[0].GLSLOp() != spirv.GLSLSAbs || code[1].GLSLOp() != 0 {
			t.Errorf("the block starts with %v", code)
		}
	}
	module, err := b.Finish()
	if err == nil {
		err = module.Validate(nil)
	}
	if err != nil {
		t.Error(err)
	}
}

// Every method is called with values from anywhere, on builders in any state.
func TestNoSequenceOfCallsPanics(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	module := assemble(t, editable)
	favourites := strings.Fields(`Func Var If IfElse Loop SwitchCases Break Continue NewBlock Start Block Forward Before After Named Label
		Function FunctionEnd FunctionParameter Return Branch Phi Switch Variable TypeStruct TypePointer AccessChain Line IntOf FloatOf EntryPoint`)
	for round := range 1500 {
		b := [...]*spirv.Builder{spirv.Edit(module), spirv.Edit(module), spirv.NewBuilder(spirv.Version1_0), {}, nil}[round%5]
		pool := append(b.Instructions(), spirv.Value{})
		if functions := b.Functions(); len(functions) > 0 {
			b.After(functions[0].Blocks()[0])
		}
		for range 12 {
			builder, value := reflect.ValueOf(b), reflect.ValueOf(pool[random.IntN(len(pool))])
			method := [...]reflect.Value{
				builder.Method(random.IntN(builder.NumMethod())),
				builder.MethodByName(favourites[random.IntN(len(favourites))]),
				value.Method(random.IntN(value.NumMethod())),
			}[random.IntN(3)]
			for _, result := range method.Call(randomArguments(random, method.Type(), pool)) {
				if v, ok := result.Interface().(spirv.Value); ok {
					pool = append(pool, v)
				}
			}
			if finished, err := b.Finish(); err == nil {
				if _, err := spirv.Decode(encode(t, finished)); err != nil {
					t.Fatalf("round %d made a module that cannot be read: %v\n%v", round, err, finished)
				}
			}
		}
	}
}

func randomArguments(random *rand.Rand, method reflect.Type, pool []spirv.Value) (arguments []reflect.Value) {
	for typ := range method.Ins() {
		if method.IsVariadic() && len(arguments) == method.NumIn()-1 {
			if typ = typ.Elem(); random.IntN(2) == 0 {
				break
			}
		}
		argument := reflect.New(typ).Elem()
		switch value := reflect.ValueOf(pool[random.IntN(len(pool))]); {
		case value.Type().AssignableTo(typ):
			argument.Set(value)
		case argument.CanUint():
			argument.SetUint(random.Uint64N(8))
		case typ == reflect.TypeFor[func([]spirv.Value)]():
			argument.Set(reflect.ValueOf(func([]spirv.Value) {}))
		}
		arguments = append(arguments, argument)
	}
	return arguments
}
