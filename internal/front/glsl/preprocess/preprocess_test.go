package preprocess

import (
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
)

type folder map[string]string

func (f folder) Include(name string, _ bool, _ string) (Source, error) {
	text, ok := f[name]
	if !ok {
		return Source{}, fs.ErrNotExist
	}
	return Source{Name: name, Text: []byte(text)}, nil
}

var headers = folder{
	"a.h": "a __LINE__\n", "once.h": "#pragma once\nonce\n", "loop.h": "#include \"loop.h\"\n",
	"open.h": "#if 1\n", "close.h": "#endif\n", "guard.h": "#ifndef G\n#define G\n#include \"guard.h\"\ng\n#endif\n",
}

// shared is reused by every test, so that state left over from one run would show in the next.
var shared Preprocessor

func run(source string, options Options) (*Result, []diag.Report) {
	var list diag.List
	options.Includer, options.DefaultStage = headers, front.Fragment
	result := shared.Run(context.Background(), Source{Name: "s", Text: []byte(source)}, &options, new(diag.Files), &list)
	return result, result.Files.Reports(list.Messages, "s")
}

func spelt(result *Result) string {
	var words []string
	for _, t := range result.Tokens[:len(result.Tokens)-1] {
		words = append(words, spelling(t, result.Names))
	}
	return strings.Join(words, " ")
}

func versioned(source string) string {
	if strings.Contains(source, "#version") {
		return source
	}
	return "#version 450\n" + source
}

var expansions = [][2]string{
	{"a+++b<<=c>>d^^e!=f", "a ++ + b <<= c >> d ^^ e != f"},
	{"1.0.xx .5e-3f 0xE+1 1e+2 1..x 3x2 0x1.8p-1 0x1.xx", "1.0 . xx .5e-3f 0xE + 1 1e+2 1. . x 3x2 0x1.8p-1 0x1 . xx"},
	{`"a\"b // c" d`, `"a\"b // c" d`},
	{"a/* x\n*/b // c\\\nd\ne", "a b e"},
	{"fo\\\no +\\\r\n= \\\nb/\\\n* c *\\\n/ __LINE__", "foo += b 7"},
	{"\"a \\\n b\"", `"a  b"`},
	{"#define F\\\n(x) x\nF(1)", "1"},
	{"/* c */ # /* d */ define A 1 /* e\n*/ + 2\nA", "1 + 2"},
	{"#\n#define A A B\n#define B A\nA B", "A A A B"},
	{"#define F(x) [x]\nF F(1) F\n(2) F((a,b)) F()", "F [ 1 ] [ 2 ] [ ( a , b ) ] [ ]"},
	{"#define F() 1\n#define G F\nG() G", "1 F"},
	{"#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)", "2 * 9 * g"},
	{"#define f(x) x\n#define g f(g\ng)", "g"},
	{"#define F(x) x\nF(F(F(1))) F(F)(2)", "1 F ( 2 )"},
	{"#define P(a,b) a##b\n#define Q(a,b) P(a,b)\n#define X 1\n#define X2 y\nP(X,2) Q(X,2) P(,a) P(a,) P(,) P(+,=) P(a b,c d)", "y 12 a a += a bc d"},
	{"#define P(a,b,c) x a##b##c\nP(,,z) P(y,,z) P(,,)", "x z x yz x"},
	{"#define S(x) #x\n#define T(x) S(x)\n#define A 1\nS(A+ b  \"c\") T( A )", `"1+ b \"c\"" "1"`}, // as in glslc
	{"#define A 1\n#define A  1 \n#undef A\nA", "A"},
	{"#if 0\na\n#elif 1\nb\n#elif 1/0\nc\n#else\nd\n#endif", "b"},
	{"#if 0\n#if junk(\n'\n#else\na\n#endif\n/*\n#else\n*/ \"/*\"\n#else\nb\n#endif", "b"},
	{"#define A\n#if defined A && !defined(B) && (0 && 1/0 || 2 + 3 * 4 == 14) && -1 < 0 && 010 == 0x8u && ~0 >> 1 == -1\ny\n#endif", "y"},
	{"#if UNDEFINED\nx\n#endif\n#ifndef UNDEFINED\ny\n#endif", "y"},
	{"__VERSION__ __FILE__ VULKAN GL_core_profile GL_ES GL_EXT_ray_query GL_FRAGMENT_SHADER GL_VERTEX_SHADER", "450 0 100 1 GL_ES 1 1 GL_VERTEX_SHADER"},
	{"#version 310 es\nGL_ES GL_OES_sample_variables GL_ARB_gpu_shader5", "1 1 GL_ARB_gpu_shader5"},
	{"#undef VULKAN\nVULKAN", "VULKAN"},
	{"#define L __LINE__\n#line 10 3\nL __FILE__\n#line 2*3 \"x\"\nL __FILE__", `10 3 6 "x"`},
	{"#version 150\n#line 10\n__LINE__", "11"},
	{"#include \"a.h\"\n#include <once.h>\n#include <once.h> // again\n#include \"guard.h\"\n__LINE__", "a 1 once g 6"},
}

func TestExpandsAsCDoes(t *testing.T) {
	for _, c := range expansions {
		if result, reports := run(versioned(c[0]), Options{}); spelt(result) != c[1] || len(reports) > 0 {
			t.Errorf("%q gave %q, want %q\n%s", c[0], spelt(result), c[1], diag.Render(nil, reports, false))
		}
	}
}

func doubling(first string) string {
	text := "#define M0 " + first + "\n"
	for i := range 40 {
		text += fmt.Sprintf("#define M%d M%d M%[2]d\n", i+1, i)
	}
	return text + "M40"
}

func TestEachMistakeGetsOneMessage(t *testing.T) {
	for _, c := range [][2]string{
		{"#version 451", "s:1:10: there is no GLSL version"},
		{"#version 310", "s:1:10: version 310 needs the profile 'es'"},
		{"#version 130", "s:1:10: SPIR-V for Vulkan needs GLSL version 140"},
		{"#version 450 compatibility", "s:1:10: SPIR-V does not have the compatibility profile"},
		{"// #version\nvoid", "s:2:1: the shader does not start with a #version line"},
		{"\n#version 310 es", "s:2:10: in GLSL ES, #version must be on the first line"},
		{"#version 450\n#version 450", "s:2:2: #version must come once"},
		{"#defin A", "s:2:2: unknown directive #defin; did you mean 'define'?"},
		{"#define GL_x", "s:2:9: cannot #define"},
		{"#define A 1\n#define A 2", "s:3:9: the macro 'A' is already defined differently"},
		{"#define F(a,a)", "s:2:13: the macro has two parameters"},
		{"#define F(a", "s:2:11: expected a comma"},
		{"#define F(a) a ##", "s:2:16: ## needs a token on each side"},
		{"#define F(a) a##+\nF(x)", "s:3:1: pasting 'x' and '+'"},
		{"#define F(a) a\nF(1,2)", "s:3:1: the macro 'F' takes 1 argument, not 2"},
		{"#define F(a) a\nF(1", "s:3:1: the arguments of macro 'F' are not closed"},
		{"#if 1 +\n#endif", "s:2:7: the directive ends"},
		{"#if 1 % 0\n#endif", "s:2:7: division by zero"},
		{"#if 1.0\n#endif", "s:2:5: a directive takes only integers"},
		{"#if defined(A\n#endif", "s:2:5: 'defined' needs"},
		{"#if 1 2\n#endif", "s:2:7: unexpected '2' in #if"},
		{"#version 310 es\n#if A\n#endif", "s:2:5: 'A' is not a defined macro"},
		{"#if 1", "s:2:2: this conditional has no #endif"},
		{"#else", "s:2:2: #else without #if"},
		{"#if 1\n#else\n#else\n#endif", "s:4:2: #else after #else"},
		{"#if 1\n#endif A", "s:3:8: unexpected text after #endif"},
		{"#error don't", "s:2:2: #error don't"},
		{"#line 7 \"x\"\n@", "x:7:1: the character @"},
		{"a \u201cb", "s:2:3: the character U+201C"},
		{"a \xe9", "s:2:3: the byte 0xe9"},
		{"a # b", "s:2:3: stray #"},
		{"\"a", "s:2:1: this string is not closed"},
		{"/* a", "s:2:1: this comment is never closed"},
		{"#extension GL_EXT_ray_qurey : require", "s:2:12: extension not supported: GL_EXT_ray_qurey; did you mean 'GL_EXT_ray_query'?"},
		{"#extension GL_ARB_shader_subroutine : require", "s:2:12: extension not supported: GL_ARB_shader_subroutine; Vulkan lacks"},
		{"#extension all : enable", "s:2:18: the behavior of 'all'"},
		{"#extension GL_EXT_multiview", "s:2:28: expected #extension NAME : BEHAVIOR"},
		{"#pragma shader_stage(vertex)\n#pragma shader_stage(compute)", "s:3:9: an earlier #pragma made this a vertex shader"},
		{"#include \"none.h\"", "s:2:10: cannot include 'none.h'"},
		{"#include \"loop.h\"", "loop.h:1:10: loop.h includes itself without end"},
		{"#include \"open.h\"\na", "open.h:1:2: this conditional has no #endif"},
		{"#if 1\n#include \"close.h\"\n#endif", "close.h:1:2: #endif without #if"},
		{strings.Repeat("#if 1\n", 2000), "s:1002:2: conditionals are nested deeper"},
		{"#if " + strings.Repeat("(", 2000) + "\n#endif", "s:2:1005: the expression is nested deeper"},
		{"#define F(a) a\n" + strings.Repeat("F(", 1100) + strings.Repeat(")", 1100), "s:3:2001: macros are nested deeper"},
		{doubling(""), "s:43:1: macros expand to more than the limit"},
	} {
		_, reports := run(versioned(c[0]), Options{})
		if len(reports) != 1 || !strings.HasPrefix(reports[0].Location.String()+": "+reports[0].Text, c[1]) {
			t.Errorf("%.80q: want only %q, got\n%s", c[0], c[1], diag.Render(nil, reports, false))
		}
	}
}

func TestEditorsFormsReadAlike(t *testing.T) {
	const clean = "#version 450\n#define A \\\n 1 // é\nA __LINE__\n"
	wide := func(text string, low int) string {
		var out []byte
		for _, unit := range utf16.Encode([]rune(text)) {
			var pair [2]byte
			pair[low], pair[1-low] = byte(unit), byte(unit>>8)
			out = append(out, pair[:]...)
		}
		return string(out)
	}
	for _, form := range []string{
		strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"), "\uFEFF" + clean, clean + "\x00",
		strings.ReplaceAll(clean, "é", "\xff\x00"), wide("\uFEFF"+clean, 0), wide("\uFEFF"+clean, 1),
	} {
		if result, reports := run(form, Options{}); spelt(result) != "1 4" || len(reports) > 0 {
			t.Errorf("%q gave %q\n%s", form, spelt(result), diag.Render(nil, reports, false))
		}
	}
}

func TestDirectivesCarryTheExtensionState(t *testing.T) {
	result, _ := run(`#version 450
#extension GL_KHR_shader_subgroup_vote : warn
a
#pragma optimize(off)
#extension all : disable`, Options{})
	d := result.Directives
	if len(d) != 3 || d[0].Before != 0 || d[1].Before != 1 || !slices.Equal(d[1].Pragma, []string{"optimize", "(", "off", ")"}) {
		t.Fatalf("got %+v", d)
	}
	if basic := dialect.KHR_shader_subgroup_basic; !d[1].Enabled.Has(basic) || !d[1].Warn.Has(basic) || d[2].Enabled.Has(basic) {
		t.Errorf("the implied extension has the wrong state: %+v", d)
	}
}

func TestOptionsOverrideTheSource(t *testing.T) {
	es := dialect.Standard{Version: 310, Profile: dialect.ES}
	rectangles := dialect.ARB_texture_rectangle.WithImplied()
	for _, c := range []struct {
		source  string
		options Options
		want    dialect.Dialect
	}{
		{"#version 450\n#pragma shader_stage(vertex)", Options{}, dialect.Dialect{Version: 450, Stage: front.Vertex}},
		{"#version 450\n#pragma shader_stage(vertex)", Options{Stage: front.Mesh, DefaultStandard: es}, dialect.Dialect{Version: 450, Stage: front.Mesh}},
		{"#version 450", Options{Standard: es}, dialect.Dialect{Version: 310, Profile: dialect.ES, Stage: front.Fragment}},
		{"", Options{Rules: dialect.OpenGL}, dialect.Dialect{Rules: dialect.OpenGL, Version: 110, Profile: dialect.Compatibility, Stage: front.Fragment, Enabled: rectangles}},
	} {
		if result, _ := run(c.source, c.options); result.Dialect != c.want {
			t.Errorf("%q gave %+v", c.source, result.Dialect)
		}
	}
}

func TestMessagesShowMacrosAndIncludes(t *testing.T) {
	headers["bad.h"] = "#define INNER(x) x @\n#define OUTER INNER(1)\n\tint a = OUTER;\n"
	_, reports := run("#version 450\n#include \"bad.h\"\n", Options{})
	const want = `bad.h:3:10: error: the character @ is not allowed outside a comment
    3 | 	int a = OUTER;
      | 	        ^~~~~
bad.h:2:15: note: in the expansion of macro 'OUTER'
    2 | #define OUTER INNER(1)
      |               ^~~~~
bad.h:1:20: note: in the expansion of macro 'INNER'
    1 | #define INNER(x) x @
      |                    ^
s:2:10: note: bad.h is included from here
`
	if got := string(diag.Render(nil, reports, false)); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestCancellingStopsTheRun(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	for _, source := range []string{doubling("x"), strings.Repeat("x ", 4*stride)} {
		var list diag.List
		result := shared.Run(ctx, Source{Name: "s", Text: []byte(versioned(source))}, &Options{}, new(diag.Files), &list)
		if !result.Stopped || len(result.Tokens) > 3*stride || list.Errors > 0 {
			t.Errorf("stopped: %v, after %d tokens and %d errors", result.Stopped, len(result.Tokens), list.Errors)
		}
	}
}

func TestManyNamesStartANewEpoch(t *testing.T) {
	var source strings.Builder
	for i := range 40_000 {
		fmt.Fprintf(&source, "#define name%d %[1]d\n", i)
	}
	result, _ := run(versioned(source.String()+"name39999"), Options{})
	first, epoch := spelt(result), result.Names.Epoch
	if result, _ = run(versioned("name7 VULKAN"), Options{}); first != "39999" || result.Names.Epoch == epoch || spelt(result) != "name7 100" {
		t.Errorf("got %q, then %q in epoch %d after %d", first, spelt(result), result.Names.Epoch, epoch)
	}
}

// FuzzPreprocess also checks that printed text preprocesses to the same tokens.
func FuzzPreprocess(f *testing.F) {
	for _, c := range expansions {
		f.Add(versioned(c[0]))
	}
	f.Fuzz(func(t *testing.T, source string) {
		result, reports := run(source, Options{})
		if diag.Render(nil, reports, true); len(reports) > 0 || strings.Contains(source, "undef") {
			return
		}
		want, text := spelt(result), result.AppendText(nil)
		if again, reports := run(string(text), Options{}); spelt(again) != want {
			t.Errorf("%q was printed as %q\n%s", source, text, diag.Render(nil, reports, false))
		}
	})
}

func BenchmarkPlainSource(b *testing.B) {
	source := []byte(versioned(strings.Repeat(`vec4 shade(vec4 position) {
    // The normal is in world space.
    vec3 normal = normalize((uniforms.model * position).xyz + offsets[3].xyz);
    for (int i = 0; i < lightCount; i++) position.xy += texture(albedo, normal.xy * 0.25).rg;
    return mix(position, vec4(normal, 1.0), 0.5);
}
`, 100)))
	b.SetBytes(int64(len(source)))
	b.ReportAllocs()
	for list, options := new(diag.List), new(Options); b.Loop(); {
		shared.Run(context.Background(), Source{Name: "s", Text: source}, options, new(diag.Files), list)
	}
}
