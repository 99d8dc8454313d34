package grammar

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestEveryEntryIsFoundByItsNumberAndName(t *testing.T) {
	for _, in := range Instructions() {
		if in.Op.String() != in.Name {
			t.Errorf("opcode %d is %v, want %s", in.Op, in.Op, in.Name)
		}
	}
	for k, info := range Kinds() {
		for _, e := range info.Enumerants {
			if found := Kind(k).Enumerant(e.Value); found == nil || found != Kind(k).Named(e.Name) {
				t.Errorf("%s %s is not found", info.Name, e.Name)
			}
		}
	}
	for _, set := range ExtSets() {
		for _, in := range set.Instructions {
			if found := FindExtSet(set.Name).Instruction(in.Op); found == nil || found.Name != in.Name {
				t.Errorf("%s of %s is not found", in.Name, set.Name)
			}
		}
	}
}

func TestUnknownNumbersAreSpelledAsNumbers(t *testing.T) {
	got := fmt.Sprint(Op(65000), " ", StorageClass(77), " ", MemoryAccessVolatile|MemoryAccessAligned|1<<30)
	if want := "Op65000 77 Volatile|Aligned|1073741824"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestVersionedSetsAreFoundByPrefix(t *testing.T) {
	if FindExtSet("NonSemantic.ClspvReflection.5") == nil || FindExtSet("GLSL.std.4500") != nil {
		t.Error("only a set whose name ends in a dot takes a suffix")
	}
}

func TestFormsAgreeWithClassify(t *testing.T) {
	fitted := 0
	agree := func(op Op, f *Form, words []uint32, context Context) {
		if !Fits(f, words) {
			return
		}
		fitted++
		kinds := make([]Kind, len(words))
		if err := Classify(kinds, op, words, context); err != nil || !slices.Equal(kinds, f.Kinds[:len(words)]) {
			t.Fatalf("%v %v fits the form %v, but is %v, %v", op, words, f.Kinds, kinds, err)
		}
	}
	const text = 0x61616161
	for n := range FormWords + 2 {
		for value := range uint32(70) {
			for _, in := range Instructions() {
				agree(in.Op, &in.Form, slices.Repeat([]uint32{value}, n), Context{})
				agree(in.Op, &in.Form, append(slices.Repeat([]uint32{text}, n), value), Context{})
			}
		}
		for op := range ExtOp(90) {
			glsl := FindExtSet(SetGLSL)
			agree(OpExtInst, glsl.Form(op), slices.Repeat([]uint32{uint32(op)}, n), Context{Set: glsl})
		}
	}
	if fitted < len(Instructions()) || !Fits(&OpDecorate.Info().Form, []uint32{1, uint32(DecorationLocation), 0}) {
		t.Errorf("only %d instructions fit their forms", fitted)
	}
}

func TestClassifyFollowsParametersAndContext(t *testing.T) {
	glsl := Context{Set: FindExtSet(SetGLSL)}
	for _, test := range []struct {
		op      Op
		words   []uint32
		context Context
		want    string
	}{
		{OpLoad, []uint32{1, uint32(MemoryAccessAligned | MemoryAccessMakePointerVisible), 4, 2}, Context{}, "[IdRef MemoryAccess LiteralInteger IdScope]"},
		{OpEntryPoint, []uint32{0, 1, 0x61616161, 0, 2}, Context{}, "[ExecutionModel IdRef LiteralString LiteralString IdRef]"},
		{OpSwitch, []uint32{1, 2, 0, 0, 3}, Context{CaseWords: 2}, "[IdRef IdRef LiteralContextDependentNumber LiteralContextDependentNumber IdRef]"},
		{OpSpecConstantOp, []uint32{uint32(OpCompositeExtract), 1, 0}, Context{}, "[LiteralSpecConstantOpInteger IdRef LiteralInteger]"},
		{OpExtInst, []uint32{1, uint32(GLSLPow), 2, 3}, glsl, "[IdRef LiteralExtInstInteger IdRef IdRef]"},
		{OpExtInst, []uint32{1, uint32(GLSLPow), 2}, glsl, "ends before its IdRef operand"},
		{OpExtInst, []uint32{1, 999}, glsl, "which GLSL.std.450 lacks"},
		{OpDecorate, []uint32{1, uint32(DecorationFlat), 0}, Context{}, "1 operand words too many"},
	} {
		kinds := make([]Kind, len(test.words))
		err := Classify(kinds, test.op, test.words, test.context)
		got := fmt.Sprintf("%v", kinds)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, test.want) {
			t.Errorf("%v %v: got %s, want %s", test.op, test.words, got, test.want)
		}
	}
}

func TestWhatIsBasicNeedsOnlyShader(t *testing.T) {
	isBasic := func(n Needs) bool {
		return n.Since == V1_0 && n.Until == 0 && (len(n.Capabilities) == 0 || slices.Contains(n.Capabilities, CapabilityShader))
	}
	for op := range Op(64 * len(OpcodeSet{})) {
		if want := op.Known() && isBasic(op.Info().Needs); Basic().Opcodes.Has(op) != want {
			t.Errorf("%v: want %t", op, want)
		}
	}
	for kind := range KindCapability {
		for value := range uint32(64) {
			e := kind.Enumerant(value)
			if want := e != nil && isBasic(e.Needs); Basic().Enumerants.Has(kind, value) != want {
				t.Errorf("%v %d: want %t", kind, value, want)
			}
		}
	}
}
