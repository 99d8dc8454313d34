package spirv_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade/spirv"
)

func examples(t testing.TB) (binaries [][]byte) {
	for _, build := range []func() (*spirv.Module, error){squareRoots, cutOut, saxpy, func() (*spirv.Module, error) {
		return spirv.Assemble(editable, nil)
	}, func() (*spirv.Module, error) { return spirv.Assemble(specialized, nil) }} {
		module, err := build()
		if err != nil {
			t.Fatal(err)
		}
		data, err := module.Encode()
		if err != nil {
			t.Fatal(err)
		}
		binaries = append(binaries, data)
	}
	return binaries
}

const specialized = `
	OpEntryPoint GLCompute %main "main"
	OpDecorate %n SpecId 1 OpDecorate %size BuiltIn WorkgroupSize OpMemberDecorate %block 0 MatrixStride 16
	%u = OpTypeInt 32 0 %h = OpTypeFloat 16 %v = OpTypeVector %u 3 %c = OpTypeVector %h 2 %m = OpTypeMatrix %c 2
	%n = OpSpecConstant %u 2
	%all = OpSpecConstantComposite %v %n %n %n
	%sum = OpSpecConstantOp %v IAdd %all %all
	%put = OpSpecConstantOp %v CompositeInsert %n %sum 0
	%size = OpSpecConstantOp %v VectorShuffle %put %all 1 0 3
	%x = OpSpecConstantOp %u CompositeExtract %size 0
	%a = OpTypeArray %m %x %block = OpTypeStruct %a %p = OpTypePointer PushConstant %block %var = OpVariable %p PushConstant`

func TestDefaultsOfSpecializedSizesAreWorkedOut(t *testing.T) {
	r := describe(t, assemble(t, specialized), "")
	if size, typ := r.EntryPoints[0].WorkgroupSize, r.PushConstants[0].Type.Members[0].Type; size[0].Value != 4 || size[1].Value != 2 || typ.Name != "f16mat2[4]" {
		t.Errorf("got %+v and %s", size, typ.Name)
	}
}

func TestEitherByteOrderComesBack(t *testing.T) {
	little := examples(t)[0]
	big := slices.Clone(little)
	for word := range slices.Chunk(big, 4) {
		slices.Reverse(word)
	}
	var texts []string
	for _, data := range [][]byte{little, big} {
		module, err := spirv.Decode(data)
		if err != nil || !bytes.Equal(encode(t, module), data) {
			t.Fatalf("the bytes changed: %v", err)
		}
		texts = append(texts, module.String())
	}
	if texts[0] != texts[1] {
		t.Error("the two orders read differently")
	}
}

func TestDamageIsLocatedAndTheRestShown(t *testing.T) {
	data := examples(t)[0]
	module, err := spirv.Decode(data[:len(data)-10])
	if damage, ok := errors.AsType[*spirv.DecodeError](err); !ok || damage.Word != len(data)/4-4 || !strings.Contains(module.String(), "OpStore") {
		t.Errorf("got %v", err)
	}
	if _, err := spirv.Assemble("OpNop\nOpNoop", nil); !errors.As(err, new(*spirv.SyntaxError)) {
		t.Errorf("got %v", err)
	}
}

func TestGraphOfALargeFunctionHasANodeForEachBlock(t *testing.T) {
	b := spirv.NewBuilder(spirv.Version1_0)
	b.Func(b.TypeVoid()).Define(func([]spirv.Value) {
		x := b.Int(1)
		b.If(b.Bool(true), func() {
			for range 500 {
				x = b.IAdd(x.Type(), x, x)
			}
		})
	})
	module, _ := b.Finish()
	text, err := module.Graph(nil)
	if err != nil || strings.Count(text, "[label=") != 3 || strings.Count(text, "->") != 4 || strings.Count(text, "OpIAdd") != 500 {
		t.Errorf("%v\n%s", err, text)
	}
}

func TestGraphKeepsNamesAsText(t *testing.T) {
	b := compute(func(b *spirv.Builder) {
		b.If(b.LogicalNot(b.TypeBool(), b.Bool(true)).Named("flag"), func() { b.Return() })
	})
	b.Functions()[0].Named("main(\"]; evil")
	dot, err := finish(t, b).Graph(&spirv.GraphOptions{Function: "main"})
	if err != nil || strings.Contains(dot, "; evil") {
		t.Fatalf("%v\n%s", err, dot)
	}
	for _, want := range []string{"%flag = OpLogicalNot", `label=" true"`, `label=" merge"`, "subgraph cluster_"} {
		if !strings.Contains(dot, want) {
			t.Errorf("%q is missing from\n%s", want, dot)
		}
	}
}

// FuzzDecode runs every tool that takes a module without validating it.
func FuzzDecode(f *testing.F) {
	for _, data := range examples(f) {
		f.Add(data)
	}
	misplaced, _ := spirv.Assemble(`OpName %a "a" OpCapability RayTracingKHR %g = OpDecorationGroup OpExtension "SPV_X"`, nil)
	data, _ := misplaced.Encode()
	f.Add(data)
	f.Fuzz(func(t *testing.T, data []byte) {
		module, err := spirv.Decode(data)
		if err == nil && !bytes.Equal(encode(t, module), data) {
			t.Error("the bytes changed")
		}
		_ = module.String()
		_, _ = module.Graph(nil)
		if r, err := module.Reflect(nil); err == nil {
			if _, err := json.Marshal(r); err != nil {
				t.Error(err)
			}
		}
		if edited, err := spirv.Edit(module).Finish(); err == nil {
			_, _ = edited.Encode()
		}
	})
}
