package opt_test

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/internal/inspect/validate"
	"github.com/goshade/goshade/internal/pass/opt"
	"github.com/goshade/goshade/internal/spv/asm"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/target"
)

const prelude = `#version 460
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(binding = 0) buffer A { float x, y; int i, j; vec4 v; float list[]; };
layout(binding = 1) buffer B { float other; };
layout(binding = 2) uniform U { float u, w; int n; vec4 k; };
`

// shader returns the source of a test, which is some declarations, a line "--" and the body of main.
func shader(text string) string {
	before, body, found := strings.Cut(text, "--\n")
	if !found {
		before, body = "", text
	}
	return prelude + before + "\nvoid main() {\n" + body + "\n}\n"
}

func compile(t testing.TB, name, source string) *ir.Module {
	t.Helper()
	result, err := goshade.Compile(t.Context(), name, []byte(source), &goshade.Options{TargetEnv: "vulkan1.1"})
	if err != nil {
		t.Fatalf("%v\n%s", err, source)
	}
	return (*ir.Handle)(result.Module).Module()
}

// optimize validates the module after each pass that changes it, and returns its text.
func optimize(t *testing.T, m *ir.Module, options opt.Options) string {
	t.Helper()
	check := func(when string, m *ir.Module) {
		if err := validate.Module(m, validate.Permissive(target.Any)); err != nil {
			t.Fatalf("%s: %v\n%s", when, err, asm.Text(m, asm.Style{}))
		}
	}
	check("the input", m)
	options.Trace = func(pass string, _ time.Duration, snapshot func() *ir.Module) {
		if snapshot != nil {
			check("after "+pass, snapshot())
		}
	}
	if err := new(opt.Optimizer).Run(t.Context(), m, options); err != nil {
		t.Fatal(err)
	}
	check("the output", m)
	return asm.Disassemble(m, asm.Style{})
}

// wantCounts checks how often words stand in a module's text, given as in "OpLoad=1 OpPhi=0".
func wantCounts(t *testing.T, text, counts string) {
	t.Helper()
	found := map[string]int{}
	for word := range strings.FieldsSeq(text) {
		found[word]++
	}
	for item := range strings.FieldsSeq(counts) {
		word, count, _ := strings.Cut(item, "=")
		if strconv.Itoa(found[word]) != count {
			t.Errorf("%s stands %d times, want %s", word, found[word], count)
		}
	}
	if t.Failed() {
		t.Log(text)
	}
}

type example struct{ name, source, counts string }

func checkExamples(t *testing.T, stage string, options opt.Options, examples []example) {
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			wantCounts(t, optimize(t, compile(t, "test."+stage, shader(e.source)), options), e.counts)
		})
	}
}

var speed = opt.Options{Goal: opt.Speed}

func TestNeedlessWorkGoes(t *testing.T) {
	checkExamples(t, "comp", speed, []example{
		{"constants through variables", "float a = 2.0, b = a * 3.0; x = sqrt(b + 10.0);", "OpFMul=0 OpExtInst=0 %float_4=2 Function=0"},
		{"packing folds", "vec2 h = vec2(1.0, 2.0); i = int(packHalf2x16(h));", "OpExtInst=0 1073757184=1"},
		{"struct results fold", "uint a = 7u, c; uaddCarry(a, 0xffffffffu, c); i = int(c);", "OpIAddCarry=0"},
		{"identities", "int one = 1; i = (n * one + 3 + 4) | (one - 1);", "OpIMul=0 OpIAdd=1 OpBitwiseOr=0"},
		{"equal values", "x = u * w; y = w * u;", "OpFMul=1 OpLoad=2"},
		{"load after store", "x = u; y = x;", "OpLoad=1"},
		{"overwritten store", "x = u; y = 1.0; x = w;", "OpStore=2 OpLoad=1"},
		{"struct parts", "struct S { float a; int b[2]; };--\nS s; s.a = u; s.b[1] = n; x = s.a; i = s.b[1];", "Function=0 OpCompositeInsert=0"},
		{"a part that stays in memory", "struct S { float a; float b[3]; };--\nS s; s.a = u; s.b[n] = w; x = s.a + s.b[i];", "OpVariable=4 OpStore=2"},
		{"global variable", "float g;--\ng = u; x = g;", "Private=0"},
		{"capability of dead code", "double d = double(u) * 3.0;", "Float64=0"},
		{"unread array", "float a[4]; a[n] = u; a[i] += w;", "OpStore=0 OpLoad=0"},
		{"swizzles", "vec4 a = k; a.xy = a.yx; v = vec4(a.xyz, 1.0);", "OpVectorShuffle=1 OpCompositeExtract=0 OpCompositeInsert=0"},
		{"known branch", "int a = 1; if (a > 2) x = u; else y = w;", "OpLabel=1 OpStore=1"},
		{"known switch", "int a = 2; switch (a) { case 1: x = u; case 2: y = w; default: i = n; }", "OpLabel=1 OpStore=2"},
		{"loop with no effect", "float s = 0.0; for (int a = 0; a < n; a++) s += u;", "OpLabel=1 OpLoad=0"},
		{"loop that runs once", "do { x = u; } while (false);", "OpLabel=1"},
		{"small selection", "float a = u, b = w; if (n > 0) a += b; x = a;", "OpLabel=1 OpSelect=1"},
		{"vector selection", "vec4 a = k; if (n > 0) a = -a; v = a;", "OpLabel=1 OpSelect=1"},
		{"conditional break", "for (;;) { if (list[i] > u) break; i++; }", "OpSelectionMerge=0"},
		{"calls", "float f(float a) { return a * u; } void unused() {}--\nx = f(w) + f(f(y));", "OpFunction=1 OpFMul=3"},
		{"return from loops", "int f() { for (int a = 0; a < n; a++) for (int b = 0; b < a; b++) if (list[b] > u) return b; return -1; }--\ni = f();",
			"OpFunction=1 OpLoopMerge=2 Function=0"},
		{"loop in a loop's step", "int f(int a) { for (int b = a; b < n; b++) if (list[b] > u) return b; return a + 1; }--\n" +
			"float s = 0.0; for (int a = 0; a < 9; a = f(a)) s += u; x = s;", "OpFunction=1 OpLoopMerge=2 Function=0"},
		{"marked loop", "float s = 0.0; [[unroll]] for (int a = 0; a < 3; a++) s += list[a]; x = s;", "OpLabel=1 OpLoad=3"},
		{"nested marked loops", "[[unroll]] for (int a = 0; a < 3; a++) [[unroll]] for (int b = 0; b <= a; b++) list[3 * a + b] = u;", "OpLabel=1 OpStore=6"},
		{"marked loop with jumps", "[[unroll]] for (int a = 0; a < 3; a++) { if (list[a] > u) continue; if (list[a] < w) break; x += u; }", "OpLoopMerge=0 OpFAdd=3"},
	})
}

func TestMeaningIsKept(t *testing.T) {
	checkExamples(t, "comp", speed, []example{
		{"precise", "float z = 0.0; precise float a = u + z, b = w * z; x = a; y = b;", "OpFAdd=1 OpFMul=1 NoContraction=2"},
		{"precise through inlining", "float f(float a) { precise float r = a * u; return r; }--\nx = f(w); y = f(k.x);", "NoContraction=2"},
		{"precise built-in", "precise float a = mix(1.0, u, 0.0); x = a;", "FMix=1"},
		{"a shader that looks for NaN", "float z = 0.0; i = int(isnan(u * z));", "OpFMul=1"},
		{"float grouping", "x = (u + 12582912.0) - 12582912.0;", "OpFAdd=1 OpFSub=1"},
		{"buffers may alias", "x = u; other = w; y = x;", "OpLoad=3"},
		{"elements may alias", "list[i] = u; list[j] = w; x = list[n];", "OpStore=3 OpLoad=6"},
		{"descriptors may alias", "layout(binding = 3) buffer C { float c; } cs[2];--\ncs[0].c = u; cs[1].c = w; x = cs[0].c;", "OpLoad=3"},
		{"a read keeps a store", "x = u; y = other; x = w;", "OpStore=3"},
		{"volatile", "layout(binding = 3) volatile buffer C { float c; };--\nc = 1.0; c = 2.0; float unused = c; x = c + c;", "OpStore=3 OpLoad=3"},
		{"coherent", "layout(binding = 3) coherent buffer C { float c; };--\nc = 1.0; c = 2.0; x = c + c;", "OpStore=3 OpLoad=2"},
		{"waiting loop", "layout(binding = 3) coherent buffer C { int flag; };--\nwhile (flag == 0) {}", "OpLoopMerge=1"},
		{"endless loop", "for (;;) {}", "OpLoopMerge=1"},
		{"no constants of types that are only stored", "#extension GL_EXT_shader_16bit_storage : require\nlayout(binding = 3) buffer C { float16_t c; };--\n" +
			"float a = 1.5; c = float16_t(a);", "OpFConvert=1 Float16=0"},
		{"barrier", "shared float s;--\ns = u; barrier(); x = s; barrier(); s = w;", "OpLoad=3 OpStore=3"},
		{"atomic", "i = 1; atomicAdd(i, 1); j = i;", "OpAtomicIAdd=1 OpLoad=1 OpStore=2"},
		{"subgroup operations", "float a = u; x = subgroupAdd(a); if (i > 0) a = subgroupAdd(a); y = a;", "OpGroupNonUniformFAdd=2 OpSelect=0"},
		{"guarded load", "float a = 0.0; if (n < 8) a = list[n]; x = a;", "OpSelect=0"},
		{"guarded division", "int a = 0, b = n; if (b != 0) a = 100 / b; i = a;", "OpSelect=0"},
		{"dont_flatten", "float a = u; [[dont_flatten]] if (n > 0) a = -a; x = a;", "OpSelect=0"},
		{"unmarked loop", "for (int a = 0; a < 3; a++) list[a] = u;", "OpLoopMerge=1"},
		{"specialization constants", "layout(constant_id = 1) const int s = 0; layout(constant_id = 2) const int unused = 0;--\nif (s > 0) x = u;", "OpSpecConstant=2 OpStore=1"},
		{"names", "x = u;", `"other"=1 "list"=1 "U"=1`},
	})
	checkExamples(t, "frag", speed, []example{
		{"unused halves for each sample", "#extension GL_EXT_shader_16bit_storage : require\nlayout(location = 5) sample in float16_t h[2];--\nfloat a = float(h[1]);",
			"OpAccessChain=1 OpLoad=0 Float16=0"},
		{"derivatives stay in their branch", "float a = u; if (n > 0) a = dFdx(a); x = a;", "OpSelect=0"},
		{"inputs can be read anywhere", "layout(location = 0) in vec2 p;--\nfloat a = u; if (n > 0) a = p.y; x = a;", "OpSelect=1"},
		{"sample shading", "int unused = gl_SampleID;", "OpLoad=1"},
		{"discard in a loop's step", "int f(int a) { if (a > n) discard; return a + 1; }--\nfor (int a = 0; a < 9; a = f(a)) list[a] = u;", "OpFunctionCall=1"},
		{"sampled image across a call", "layout(binding = 3) uniform texture2D t; layout(binding = 4) uniform sampler s;" +
			"vec2 f() { for (;;) if (list[i++] > u) return k.xy; }--\nv = texture(sampler2D(t, s), f());", "OpFunction=1 OpSampledImage=1"},
	})
}

func TestNonUniformReachesTheAccessAfterInlining(t *testing.T) {
	m := compile(t, "test.frag", shader("layout(binding = 3) uniform sampler2D ts[];"+
		"vec4 f(sampler2D t) { return texture(t, k.xy); }--\nv = f(ts[nonuniformEXT(i)]);"))
	text := optimize(t, m, speed)
	_, after, _ := strings.Cut(text, "OpImageSampleImplicitLod %v4float ")
	if image, _, _ := strings.Cut(after, " "); !strings.Contains(text, "OpDecorate "+image+" NonUniform") {
		t.Error(text)
	}
}

// unreadArguments passes an image and a number through two functions that are too large to inline.
const unreadArguments = `layout(binding = 3) uniform sampler2D image;
	float f(sampler2D t, float a, float b) { return sin(a * u) + cos(a * w) * tan(a + u) - exp(a * k.x) / log(a) + sinh(a * k.y) * cosh(a + k.z); }
	float g(sampler2D t, float a, float b) { return f(t, a, b) * f(t, a + u, b) + f(t, a * w, b) / sin(a * k.x) - exp(a * k.y) / log(a + k.z); }--
	x = g(image, x, -other) + g(image, y, 1.0) + g(image, w, 2.0);`

func TestSizeKeepsCallsAndLoops(t *testing.T) {
	checkExamples(t, "comp", opt.Options{Goal: opt.Size}, []example{
		{"large callee", "float f(float a) { return sin(a * u) + cos(a * w) * tan(a + u) - exp(a * k.x) / log(a); }--\nx = f(x) + f(y) + f(w);", "OpFunctionCall=3"},
		{"small callee", "float f(float a) { return -a; }--\nx = f(x) + f(y);", "OpFunctionCall=0"},
		{"marked loop", "[[unroll]] for (int a = 0; a < 9; a++) list[a] = u;", "OpLoopMerge=1"},
		{"unused resource", "x = u;", "Binding=2"},
		{"unread arguments", unreadArguments, "OpFunctionCall=6 OpFunctionParameter=2 Binding=2 OpTypeImage=0 OpFNegate=0"},
	})
	checkExamples(t, "comp", opt.Options{Goal: opt.Size, PreserveBindings: true}, []example{{"preserved bindings", unreadArguments, "Binding=4"}})
}

func TestSpecializationFoldsWhatFollows(t *testing.T) {
	const source = `layout(constant_id = 1) const int count = 1; layout(constant_id = 2) const bool on = false;
		const ivec2 both = ivec2(count, count * 2).yx; shared float s[both.x];--
		if (on) s[n] = u; else y = u; i = both.x + s.length();`
	specs := []opt.Spec{{"count", "0x3"}, {"2", "true"}}
	checkExamples(t, "comp", opt.Options{Goal: opt.Speed, Specs: specs, Freeze: true}, []example{{"frozen", source, "SpecId=0 OpSpecConstantOp=0 OpLabel=1 %int_12=2"}})
	checkExamples(t, "comp", opt.Options{Specs: specs}, []example{{"set", source, "SpecId=2 OpSpecConstantTrue=1"}})
	for spec, want := range map[opt.Spec]string{{"absent", "1"}: "no specialization constant", {"count", "1.5"}: "not a value of type int32"} {
		err := new(opt.Optimizer).Run(t.Context(), compile(t, "test.comp", shader(source)), opt.Options{Specs: []opt.Spec{spec}})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", spec, err, want)
		}
	}
}

func TestGrowthStopsAtTheBudget(t *testing.T) {
	calls, loops := "void f0() { x += u; }\n", ""
	for level := range 40 {
		calls += fmt.Sprintf("void f%d() { f%d(); f%[2]d(); }\n", level+1, level)
		loops += fmt.Sprintf("[[unroll]] for (int a%d = 0; a%[1]d < 100; a%[1]d++)\n", level)
	}
	for _, source := range []string{calls + "--\nf40();", loops + "x += u;"} {
		m := compile(t, "test.comp", shader(source))
		if err := new(opt.Optimizer).Run(t.Context(), m, speed); err != nil || m.Len() > 1<<19 {
			t.Errorf("%d instructions were made: %v", m.Len(), err)
		}
		if err := validate.Module(m, validate.Options{}); err != nil {
			t.Error(err)
		}
	}
}

func TestCancellingStopsIt(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	passes := 0
	options := opt.Options{Goal: opt.Speed, Trace: func(string, time.Duration, func() *ir.Module) { passes++; cancel() }}
	if err := new(opt.Optimizer).Run(ctx, compile(t, "test.comp", shader("x = u;")), options); err == nil || passes > 2 {
		t.Errorf("%d passes ran: %v", passes, err)
	}
}
