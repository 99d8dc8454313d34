package printer_test

import (
	"slices"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/internal/pass/opt"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/run"
	"github.com/goshade/goshade/spirv"
	"github.com/goshade/goshade/translate"
)

// unnamed compiles a kernel as a tool that strips names would leave it, and runs some passes.
func unnamed(t *testing.T, body string, passes opt.Pass) *spirv.Module {
	t.Helper()
	source := "#version 450\nlayout(binding = 0) buffer Data { uint w[8]; };\nvoid main() {" + body + "}"
	result, err := goshade.Compile(t.Context(), "a.comp", []byte(source), &goshade.Options{Debug: true})
	if err != nil {
		t.Fatal(err)
	}
	m := (*ir.Handle)(result.Module).Module()
	m.Sections[ir.Names] = nil
	m.TakeLines()
	if opt.DropDebugInfo(m); passes != 0 {
		opt.Apply(m, passes)
	}
	return (*spirv.Module)(m.Handle())
}

// wantWords reads a module's GLSL and WGSL back, and runs them on a buffer of zeros.
func wantWords(t *testing.T, module *spirv.Module, want ...uint32) {
	t.Helper()
	for target, name := range map[string]string{"glsl": "a.comp", "wgsl": "a.wgsl"} {
		translated, err := translate.To(t.Context(), target, module, nil)
		if err != nil {
			t.Fatal(err)
		}
		again, err := goshade.Compile(t.Context(), name, []byte(translated.Text), nil)
		if err != nil {
			t.Fatalf("%v\n%s", err, translated.Text)
		}
		var got struct{ M0 []uint32 }
		result, err := run.CPU().Run(t.Context(), run.Job{Module: again.Module, Bind: map[string]any{"0.0": make([]byte, 32)}})
		if err == nil {
			err = result.Read("0.0", &got)
		}
		if err != nil || !slices.Equal(got.M0[:len(want)], want) {
			t.Errorf("got %v (%v), want %v\n%s", got.M0, err, want, translated.Text)
		}
	}
}

// The optimizer makes one pointer of the two w[j], before the arms that step the loop's variable.
func TestAPointerKeepsTheIndexThatItWasMadeWith(t *testing.T) {
	for _, loop := range []string{
		"for (uint i = w[7]; i < 4u;) { uint j = i; if (w[j] == 0u) { w[6]++; i += 2u; } else { w[7]++; i++; } w[j] = 7u; }",
		"for (uvec2 i = uvec2(w[7]); i.y < 4u;) { uint j = i.x; if (w[j] == 0u) { w[6]++; i += 2u; } else { w[7]++; i++; } w[j] = 7u; }",
	} {
		wantWords(t, unnamed(t, loop, opt.Promote|opt.Simplify|opt.Join|opt.DeadCode), 7, 0, 7, 0, 0)
	}
}

func TestAChoiceIsMadeBeforeWhatItReadsIsWritten(t *testing.T) {
	wantWords(t, unnamed(t, "uint x = w[7] + 3u, t; w[2] = x; if (w[6] == 0u) t = x; else t = 9u; x = 5u; w[0] = t; w[1] = x;", 0), 3, 5, 3)
}

func TestAConstantInAVariableIsNotEvaluatedEarly(t *testing.T) {
	wantWords(t, unnamed(t, "float zero = 0.0; int one = 1; w[0] = floatBitsToUint(1.0 / zero); w[1] = uint(one << 31);", 0), 0x7f800000, 1<<31)
}
