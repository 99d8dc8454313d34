package glsl_test

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/goshade/goshade/internal/driver"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/spv/target"
)

var engineShaders = flag.Int("engine-shaders", 2500, "how many random shaders share headers")

// choose expands a template: of the parts of each «a|b|c», it mostly takes the first.
func choose(random *rand.Rand, rarity int, template string) string {
	var text strings.Builder
	for {
		before, rest, found := strings.Cut(template, "«")
		if text.WriteString(before); !found {
			return text.String()
		}
		choices, after, _ := strings.Cut(rest, "»")
		parts := strings.Split(choices, "|")
		if random.IntN(rarity) > 0 {
			parts = parts[:1]
		}
		text.WriteString(parts[random.IntN(len(parts))])
		template = after
	}
}

// Each choice changes something that a header's macros or functions depend on, or that they change.
const shaderTemplate = `#version «450|460|310 es»
«|/* moves everything */|#extension GL_EXT_nonuniform_qualifier : enable|#extension GL_EXT_spirv_intrinsics : enable»
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : «enable|warn|disable»
«|#pragma use_storage_buffer|#line 70|#pragma STDGL invariant(all)»
«precision highp float;|precision mediump float;|»
#define GAIN «2.0|3.0| 2.0|(1.0 +  1.0)|(1.0 + 1.0)|true|missing»
#define TWICE«(x) (x + x)|(y) (y + y)|(x) ( x+x )|(x, y) x| -»
«|#define FAST|#define t u|#define LEVEL 2|#define GUARD__H|#define JOINED 7|#undef VULKAN»
const «int N = 3|int N = 2|uint N = 3u|float N = 3.0»;
«const|layout(constant_id = 1) const|» int M = «2|0»;
const double D = «0.1|0.10000000001»;
struct S { «float a; int b;|int a; int b;|float b;|float a[2]; int b;» };
«struct { int i; } p, q;|struct { int i; } p; struct { int i; } q;»
layout(binding = 0«|, std140») «|readonly|writeonly» buffer B { float first; float rest[«|2»]; };
«|const» float counter «= 0.0|= 1.0»;
layout(binding = 1) uniform sampler2D pictures[«|4|2»];
layout(binding = 2) uniform texture2D depth;
layout(binding = 3) uniform «samplerShadow|sampler» comparer;
float given(«|out|const» float x«|, int y») «{ return 1.0; }|;»
«|float given(int x) { return 2.0; }|float square(float x);|float sin(vec2 x) { return x.x; }»
void early() { «|float relay(); relay();|counter += rest[0] + texture(pictures[3], vec2(0)).x; counter++;» }
«|#if 1|#if 0»
#include "a.h"
«|#endif|#include "a.h"|#undef GAIN»
«#include "b.h"|»
float relay() { return callsEarly(); }
«|precise counter;|float square(float x) { return x; }|float late = square(2.0);»
void main() {
	«first|counter» = «1.0|square(2.0)|scaled(1.0)|chained()|pick()|compare()|callsEarly()|SUM|squar(1.0)|SUM.q|texture(sampler2D(depth, comparer), vec2(0)).x»;
}
`

var headerTemplates = map[string]string{
	"a.h": `#ifndef GUARD__H
#define GUARD__H
#define JOIN(a, b) a##b
#define LIST(DO) DO(one, 1) \
	DO(two, «2|2.5»)
#define DECLARE(name, value) const int name = value;
LIST(DECLARE)
#undef DECLARE
#include "once.h"
#if defined(FAST) || LEVEL > 1
float square(float x) { return x * x; }
#elif GL_FRAGMENT_SHADER
float square(float x) { return pow(x, 2.0); }
#else
float square(float x) { float t = x; return t * «x|x.y»; }
#endif
#define SUM (GAIN + TWICE(1.0))
float scaled(float x) { return x * GAIN + TWICE(x) + float(VULKAN); }
int JOIN(JOIN, ED)() { return «1|__LINE__|@»; }
#endif
`,
	"once.h": "#pragma once\nint line() { return __LINE__; }\n«|#warning|#if 1|#include \"b.h\"»",
	"b.h": `float chained() { return square(scaled(SUM)) + given(1.0) + sin(1.0); }
int sized() { int a[N]; return a[2] + two; }
int specialized() { int a[M] = int[](1, 2); return a[0]; }
int exact() { int a[D == 0.1 ? 1 : 0]; return 0; }
void copies() { p = q; }
float member(S s) { return s.a + float(s.b << 1); }
float reads() { return rest[2] + first; }
void writes() { first = 1.0; counter = 2.0; }
float pick() { return texture(pictures[«2|3»], vec2(0)).x; }
float compare() { return texture(sampler2DShadow(depth, comparer), vec3(0)); }
float narrow() { float16_t h = 1.0hf; «|int unused;|precise counter;|int i = 1 << 40;» return h; }
float staged() { return «1.0|dFdx(1.0)|gl_FragCoord.x|staged()»; }
float callsEarly() { early(); return 1.0; }
float split() {
«|#extension GL_EXT_control_flow_attributes : enable»
«|[[unroll]]» for (int i = 0; i < 2; i++) {} return 0.0; }
`,
}

func encoded(t *testing.T, result driver.Result) []byte {
	binary, err := result.Modules[0].Encode()
	if err != nil {
		t.Fatal(err)
	}
	return binary
}

// A compiler reuses its work on headers. Nothing of that may show.
func TestACompilerThatHasSeenOtherShadersGivesTheSame(t *testing.T) {
	random, files := rand.New(rand.NewPCG(1, 23)), fstest.MapFS{}
	var warm driver.Compiler
	accepted := 0
	for n := range *engineShaders {
		for _, name := range []string{"a.h", "b.h", "once.h"} {
			if n%20 == 0 {
				files[name] = &fstest.MapFile{Data: []byte(choose(random, 5, headerTemplates[name]))}
			}
		}
		o := &driver.Options{Files: driver.FS{FS: files}}
		o.Target, o.AllWarnings, o.GLSL.KeepUncalled = target.Vulkan10, random.IntN(10) == 0, random.IntN(20) == 0
		o.Debug = []front.DebugLevel{front.NoDebug, front.DebugLines, front.DebugInfo}[random.IntN(3)]
		source := choose(random, 12, shaderTemplate)
		input := driver.Text(choose(random, 4, "s.«frag|comp»"), []byte(source))

		got, gotErr := warm.Compile(t.Context(), o, input)
		want, wantErr := new(driver.Compiler).Compile(t.Context(), o, input)
		same := fmt.Sprint(gotErr) == fmt.Sprint(wantErr) && reflect.DeepEqual(got.Reports, want.Reports) && slices.Equal(got.Read, want.Read)
		if same && wantErr == nil {
			same = slices.Equal(encoded(t, got), encoded(t, want))
			accepted++
		}
		if !same {
			t.Fatalf("shader %d:\n%s\n%s\nwarm: %v %v\nnew: %v %v", n, source, files["b.h"].Data, gotErr, got.Reports, wantErr, want.Reports)
		}
	}
	if accepted < *engineShaders/10 {
		t.Errorf("only %d shaders were accepted", accepted)
	}
}

// expiring is a context that is cancelled once it has been asked a number of times.
type expiring struct {
	context.Context
	polls int
}

func (c *expiring) Err() error {
	if c.polls--; c.polls < 0 {
		return context.Canceled
	}
	return nil
}

func TestABodyWhoseCheckWasCancelledDoesNotCountAsPassed(t *testing.T) {
	header := "void unused() {" + strings.Repeat("1;", 2000) + "missing; }"
	o := &driver.Options{Files: driver.FS{FS: fstest.MapFS{"a.h": {Data: []byte(header)}}}}
	o.Target = target.Vulkan10
	input := driver.Text("s.comp", []byte("#version 450\n#include \"a.h\"\nvoid main() {}"))
	for polls := range 12 {
		var warm driver.Compiler
		for _, ctx := range []context.Context{t.Context(), &expiring{t.Context(), polls}, t.Context()} {
			if _, err := warm.Compile(ctx, o, input); err == nil {
				t.Fatalf("cancelled after %d polls: the error in the header is overlooked", polls)
			}
		}
	}
}
