package opt_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/dev/randglsl"
	"github.com/goshade/goshade/internal/pass/opt"
	"github.com/goshade/goshade/internal/spv/asm"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/run"
	"github.com/goshade/goshade/spirv"
)

func TestAPassAloneDoesOnlyItsOwnJob(t *testing.T) {
	const source = `float g; struct S { float a[2]; }; float f(float a) { return a * 2.0; } void unused() {}--
		g = u; S s; s.a[n] = g; float a = 1.0, dead = sin(w); if (i > 0) a = f(a); x = a + s.a[0];`
	for name, test := range map[string]struct {
		passes opt.Pass
		counts string
	}{
		"inline":   {opt.Inline, "OpFunctionCall=0 OpFunction=2 OpFMul=2 Sin=1 OpPhi=0"},
		"localize": {opt.Localize | opt.Sweep, "Private=0 OpFunctionCall=1 OpPhi=0"},
		"split":    {opt.Split | opt.Sweep, "OpTypeStruct=3 OpPhi=0"},
		"promote":  {opt.Promote, "OpPhi=1 OpFunctionCall=1 Sin=1"},
		"dead":     {opt.DeadCode, "Sin=0 OpFunctionCall=1 OpPhi=0"},
		"sweep":    {opt.Sweep, "Sin=1 OpFunctionCall=1 Binding=3"},
	} {
		t.Run(name, func(t *testing.T) {
			wantCounts(t, optimize(t, compile(t, "test.comp", shader(source)), opt.Options{Only: test.passes}), test.counts)
		})
	}
}

// results runs a random program, and returns its buffer.
func results(t *testing.T, m *ir.Module) []byte {
	t.Helper()
	binary, err := m.Encode()
	if err != nil {
		t.Fatal(err)
	}
	module, err := spirv.Decode(binary)
	if err != nil {
		t.Fatal(err)
	}
	data := make([]byte, 4*randglsl.Words)
	for i := range randglsl.Inputs {
		data[4*i] = byte(i * 5 % 7)
	}
	result, err := run.CPU().Run(t.Context(), run.Job{Module: module, Bind: map[string]any{"0.0": data}})
	if err == nil {
		err = result.Read("0.0", &data)
	}
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestAnySetOfPassesKeepsResults(t *testing.T) {
	for seed := range uint64(11) {
		m := compile(t, "random.comp", randglsl.Program(seed))
		want := results(t, m)
		for _, passes := range []opt.Pass{opt.Inline << (seed % 11), opt.Pass(rand.New(rand.NewPCG(seed, 0)).Uint32())} {
			if optimize(t, m, opt.Options{Only: passes}); !bytes.Equal(results(t, m), want) {
				t.Fatalf("seed %d: the passes %b change the result", seed, passes)
			}
		}
	}
}

func TestCanonicalIDsAgreeBetweenSimilarModules(t *testing.T) {
	const tail = "x = sin(u) * w + k.x; y = cos(x) - k.y * k.z;"
	var lines [2][]string
	for i, source := range []string{tail, "other = exp(float(n)); " + tail} {
		m := compile(t, "test.comp", shader(source))
		optimize(t, m, opt.Options{Goal: opt.Speed, Strip: true, CanonicalIDs: true})
		lines[i] = strings.Split(asm.Disassemble(m, asm.Style{RawIDs: true}), "\n")
	}
	shared := 0
	for _, line := range lines[0] {
		if slices.Contains(lines[1], line) {
			shared++
		}
	}
	if shared < len(lines[0])*8/10 {
		t.Errorf("only %d of %d instructions are the same in both", shared, len(lines[0]))
	}
}

func TestStrippingNonSemanticKeepsNames(t *testing.T) {
	m := foreign(`OpExtension "SPV_KHR_non_semantic_info" OpExtension "SPV_GOOGLE_hlsl_functionality1" %set = OpExtInstImport "NonSemantic.Mystery"
		-- OpName %out "color" OpDecorateString %out UserSemantic "SV_Target" -- %y = OpFNegate %float %x  %a = OpExtInst %void %set 1 %y` + storeY)
	wantCounts(t, optimize(t, m, opt.Options{StripNonSemantic: true}), "OpName=1 OpExtension=0 OpExtInstImport=0 OpExtInst=0 UserSemantic=0")
}
