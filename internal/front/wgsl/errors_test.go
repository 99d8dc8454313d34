package wgsl_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/goshade/goshade"
)

// abbreviations keep each case on one line.
var abbreviations = strings.NewReplacer(
	"BUFFER", "@group(0) @binding(0) var",
	"SAMPLED", "@group(0) @binding(0) var t: texture_2d<f32>; @group(0) @binding(1) var s: sampler;",
	"KERNEL", "@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32, @builtin(workgroup_id) g: vec3u)",
	"SYNC", "workgroupBarrier();",
)

func inFunction(statements string) string { return "fn f() { " + statements + " }" }

func diagnose(t *testing.T, source string) []goshade.Diagnostic {
	t.Helper()
	result, err := goshade.Check(t.Context(), "test.wgsl", []byte(source), nil)
	if err != nil && len(result.Diagnostics) == 0 {
		t.Fatal(err)
	}
	return result.Diagnostics
}

// wantMistake checks that a source gets one message, which starts where the source has a '§'.
func wantMistake(t *testing.T, marked, message string) {
	t.Helper()
	before, after, _ := strings.Cut(abbreviations.Replace(marked), "§")
	found := diagnose(t, before+after)
	if len(found) != 1 || found[0].Column != len(before)+1 || !strings.Contains(found[0].Message, message) {
		t.Errorf("%.200s\nwant at column %d: %s\ngot %v", marked, len(before)+1, message, found)
	}
}

var mistakesInFunctions = [][2]string{
	{"let a = 1 & 2 §| 3;", "mixing '&' and '|' needs parentheses"},
	{"let a = 1 + 2 §<< 3;", "mixing '+' and '<<'"},
	{"let a = 1 == 2 §== false;", "one '==' cannot follow another"},
	{"let a = true §? 1 : 2;", "use select("},
	{"let a = §012;", "no octal"},
	{"let a = §1u32;", "is not a number"},
	{"var a = 1; let b = a§++;", "'++' is a statement"},
	{"let §typedef = 1;", "reserved word"},
	{"let §loop = 1;", "'loop' is a keyword"},
	{"let §__a = 1;", "two underscores"},
	{"let a = maxi§, 1);", "expected ';'"},
	{"float §a = 1; let b = a;", "a declaration starts with"},
	{"let a = 1§ ", "expected ';'"},
	{"if true §return;", "expected '{'"},
	{"let a = 1; let b = vec2(a < 2, a > §3);", "expected an operator"},

	{"let colour = 1; let b = §color;", "did you mean 'colour'"},
	{"let a = §normalise(vec2f(1));", "did you mean 'normalize'"},
	{"let a: §float = 1;", "WGSL calls it 'f32'"},
	{"let a = §b + b; let c = a * 2;", "'b' is not declared"},
	{"{ let a = 1; } let b = §a;", "not declared"},
	{"let a = 1; let §a = 2;", "already declared"},
	{"let min = 1; let a = §min(1, 2);", "cannot be called"},

	{"let a: u32 = §1.0;", "'abstract-float' cannot initialize 'a'"},
	{"let a = 1; let b: u32 = §a;", "'i32' cannot initialize 'b'"},
	{"let a = 1u §+ 1i;", "'+' cannot be applied to 'u32' and 'i32'"},
	{"let a = §-1u;", "'-' cannot be applied to 'u32'"},
	{"let a = 1i §<< 1i;", "cannot be applied"},
	{"let a = mat2x3f() §* vec3f();", "cannot be applied"},
	{"var a = 1f; a §+= vec2f();", "cannot be assigned"},
	{"var a = 1f; a§++;", "needs an i32 or a u32"},
	{"let a = §vec3f(1, 2);", "needs 3 components"},
	{"let a = vec2f(1, §2i);", "the constructor needs 'f32'"},
	{"let a = array(1i, §2u);", "must have one type"},
	{"let a = §sqrt(4i);", "cannot be called with (i32)"},
	{"let a = §bitcast<vec2u>(1f);", "cannot change the size"},
	{"§abs(1);", "must be used"},
	{"let a = §1.5h;", "needs 'enable f16;'"},
	{"if §1 { }", "must be bool"},
	{"let a = vec2f().§z;", "no component 'z'"},
	{"let a = vec2f().§xg;", "all from xyzw"},
	{"var a: array<i32, 3>; a[§3] = 1;", "index 3 is out of range"},
	{"let a = 1; §a = 2;", "declared with 'let'"},
	{"var a = vec3f(); a.§xy = vec2f();", "a swizzle of several components"},
	{"var a = vec2f(); let p = §&a.x;", "no address"},
	{"var<§private> a = 1;", "at module scope"},

	{"let a = §2147483648;", "cannot be represented as 'i32'"},
	{"let a = §0x1.0000001p0f;", "cannot be represented as 'f32'"},
	{"const a = 9223372036854775807 §+ 1;", "cannot be represented"},
	{"const a = 3e38f §* 2;", "cannot be represented as 'f32'"},
	{"const a = 1i §<< 31;", "cannot be represented as 'i32'"},
	{"const a = i32(-2147483648) §/ -1;", "cannot be represented"},
	{"var a = 1; a = a §% 0;", "division by zero"},
	{"var a = 1u; a §<<= 32;", "too far"},
	{"const a = §sqrt(-1.0);", "sqrt(-1) is undefined"},
	{"const a = §bitcast<f32>(0x7f800000u);", "infinity"},
	{"var a = 1; a = §clamp(a, 3, 2);", "low bound"},
	{"var a = 1u; a = §extractBits(a, 30, 3);", "at most 32"},
	{"let n = 2; var a: array<i32, 1 + §n>;", "'n' is not"},
	{"const_assert §1 + 1 == 3;", "const_assert failed"},

	{"§break;", "in a loop or a switch"},
	{"§loop { }", "never ends"},
	{"loop { break; continuing { §break; } }", "'break if'"},
	{"loop { break; continuing { §return; } }", "cannot return"},
	{"loop { §break if true; }", "last statement of a continuing block"},
	{"loop { if true { §continue; } let a = true; continuing { break if a; } }", "skips the declaration of 'a'"},
	{"§switch 1 { case 1 { } }", "must have a 'default'"},
	{"switch 1 { case 2, 1 §+ 1 { } default { } }", "already has a case 2"},
}

var mistakesAtModuleScope = [][2]string{
	{"enable §chromium_experimental_pixel_local;", "'chromium_experimental_pixel_local' is not supported"},
	{"requires §buffer_view;", "'buffer_view' is not supported"},
	{"const a = 1; §enable f16;", "before all declarations"},
	{"diagnostic(off, a.b); §diagnostic(error, a.b);", "already a filter"},
	{"const a = 1; §/* /* */", "never closed"},
	{"§let a = 1;", "'let' is for functions"},
	{"struct S { a: i32§; }", "separated by ','"},
	{"const §a = b; const b = a;", "a -> b -> a"},
	{"fn §f() { g(); } fn g() { f(); }", "no recursion"},
	{"fn f() { } fn §f(a: i32) { }", "no overloading"},
	{"fn §f(a: f32) -> f32;", "has no body"},
	{"fn f(x: i32) -> i32 { if x > 0 { return 1; } §}", "without returning"},
	{"struct S { size: i32 } const a = S().§sise;", "did you mean 'size'"},
	{"struct S { §@align(3) a: i32 }", "power of two"},
	{"struct S { §@size(8) a: vec3f }", "at least the 12 bytes"},
	{"struct S { a: §array<f32>, b: f32 }", "an array with no length"},
	{"struct S { §a: bool } BUFFER<storage> b: array<S>;", "cannot hold bool"},
	{"struct S { a: f32 } var<private> b: §array<S>;", "an array with no length"},
	{"BUFFER<storage> a: §atomic<u32>;", "cannot hold an atomic"},
	{"BUFFER<storage> a: f32; fn f() { §a = 1; }", "read-only"},
	{"var §a: i32;", "needs an address space"},
	{"@group(0) var<uniform> §a: f32;", "needs both @group and @binding"},
	{"@§grup(0) @binding(0) var<uniform> a: f32;", "did you mean 'group'"},
	{"@id(7) override a = 1; §@id(7) override b = 2;", "two overrides"},
	{"override n = 2; const a = §n;", "must be a constant"},
	{"var<workgroup> a: atomic<u32>; fn f() -> u32 { return §a; }", "atomicLoad"},
	{"fn f(p: ptr<function, i32>, q: ptr<function, i32>) { *p = *q; } fn g() { var a = 1; f(&a, §&a); }", "two arguments point into 'a'"},
	{"var<private> a: i32; fn h() { a = 1; } fn f(p: ptr<private, i32>) { _ = *p; h(); } fn g() { f(§&a); }", "both by name"},
	{"SAMPLED fn f() { _ = textureSample(t, s, vec2f(), §vec2(8)); }", "from -8 to 7"},

	{"@compute fn §f() { }", "needs @workgroup_size"},
	{"@vertex fn §f() { }", "must return @builtin(position)"},
	{"@vertex §@fragment fn f() { }", "only one stage"},
	{"@fragment fn f(§a: f32) { }", "needs @location or @builtin"},
	{"@fragment fn f(@location(0) §a: u32) { }", "@interpolate(flat)"},
	{"@fragment fn f(@location(1) a: f32, §@location(1) b: f32) { }", "both have @location(1)"},
	{"@fragment fn f(@location(20) a: f32, @location(4) b: f32, §@location(20) c: f32) { }", "'a' and 'c' both have @location(20)"},
	{"struct S {" + numbered("m%[1]d_%[2]d: i32,", 20) + "§m3_4: f32 }", "already has a member 'm3_4'"},
	{"@fragment fn f(§@builtin(vertex_index) a: u32) { }", "not an input of a fragment shader"},
	{"fn f() { §discard; } KERNEL { f(); }", "a compute shader cannot discard"},
	{"var<workgroup> a: i32; @fragment fn f() { §a = 1; }", "workgroup memory"},
	{"BUFFER<uniform> a: f32; BUFFER<uniform> §b: f32; @fragment fn f() { _ = a + b; }", "@group(0) @binding(0)"},
}

func TestEachMistakeGetsOneMessageAtItsPlace(t *testing.T) {
	for _, c := range mistakesInFunctions {
		wantMistake(t, inFunction(c[0]), c[1])
	}
	for _, c := range mistakesAtModuleScope {
		wantMistake(t, c[0], c[1])
	}
}

// Each of these has a '§' before the call if that is not in uniform control flow.
var uniformityCases = []string{
	"KERNEL { if i == 0 { §SYNC } }",
	"KERNEL { if g.x == 0 { SYNC } }",
	"KERNEL { if i == 0 { return; } §SYNC }",
	"KERNEL { if i == 0 { } SYNC }",
	"KERNEL { return; if i == 0 { SYNC } }",
	"KERNEL { loop { var a = i; let p: ptr<function, u32> = &a; *p = 0; if a == 0 { SYNC } break; } }",
	"KERNEL { while i == 0 { } SYNC }",
	"KERNEL { loop { §SYNC continuing { break if i == 0; } } }",
	"KERNEL { loop { if i == 0 { return; } break; } §SYNC }",
	"KERNEL { var a = 0; if i == 0 { a++; } if a == 0 { §SYNC } }",
	"KERNEL { var a = i; a = g.x; if a == 0 { SYNC } }",
	"KERNEL { var a = vec2(i); a.x = 0; if a.x == 0 { §SYNC } }",
	"KERNEL { var a = 0u; loop { if a > 3 { break; } §SYNC a += i; } }",
	"KERNEL { var a = i; loop { a = 0; if g.x == 0 { break; } a = i; } if a == 0 { SYNC } }",
	"KERNEL { var a = 0u; loop { if g.x == 0 { a = i; continue; } a = 0; continuing { if a == 0 { §SYNC } break if true; } } }",
	"KERNEL { var a = 0u; loop { if g.x == 0 { a = i; if g.y == 0 { break; } a = 0; } if g.z == 0 { break; } } if a == 0 { §SYNC } }",
	"KERNEL { var a = i; loop { if g.x == 0 { a = 0; if g.y == 0 { break; } a = i; } if g.z == 0 { break; } } if a == 0 { §SYNC } }",
	"KERNEL { var a = 0u; switch g.x { case 0 { a = i; } default { if a == 0 { SYNC } } } }",
	"KERNEL { var a = array(0, 1); let p = &a[i]; if *p == 0 { §SYNC } }",
	"KERNEL { switch g.x { case 0 { if i == 0 { break; } §SYNC } default { } } }",
	"KERNEL { _ = i == 0 && f(); } fn f() -> bool { §SYNC return true; }",
	"KERNEL { f(g.y); } fn f(n: u32) { if n == 0 { SYNC } }",
	"KERNEL { f(i); } fn f(n: u32) { if n == 0 { §SYNC } }",
	"KERNEL { var a = i; f(&a, 1); if a == 0 { SYNC } } fn f(p: ptr<function, u32>, n: u32) { *p = n; }",
	"KERNEL { var a = 0u; f(&a, i); if a == 0 { §SYNC } } fn f(p: ptr<function, u32>, n: u32) { *p = n; }",
	"var<workgroup> w: u32; KERNEL { if w == 0 { §SYNC } }",
	"var<workgroup> w: u32; KERNEL { if workgroupUniformLoad(&w) == 0 { SYNC } }",
	"var<workgroup> w: array<u32, 4>; KERNEL { _ = workgroupUniformLoad(§&w[i]); }",
	"BUFFER<storage> b: u32; KERNEL { if b == 0 { SYNC } }",
	"enable subgroups; KERNEL { if subgroupAdd(1) == 0 { _ = subgroupAdd(1); } }",
	"enable subgroups; KERNEL { if subgroupAdd(1) == 0 { §SYNC } }",
	"enable subgroups; KERNEL { _ = subgroupShuffleUp(1, §i); }",
	"@fragment fn f(@location(0) x: f32) { if x > 0 { _ = §dpdx(x); } }",
	"@fragment fn f(@location(0) x: f32) { if x > 0 { g(x); } } fn g(x: f32) { _ = §dpdx(x); }",
	"@fragment fn f(@location(0) x: f32) { g(x); } fn g(x: f32) { _ = x > 0 && §dpdx(x) > 0; }",
	"@fragment fn f(@location(0) x: f32) { if h(x) { _ = §dpdx(x); } } fn h(x: f32) -> bool { return x > 0; }",
	"@fragment fn f(@location(0) x: f32) { if x > 0 { discard; } _ = dpdx(x); }",
	"@fragment fn f(@location(0) x: f32) { @diagnostic(off, derivative_uniformity) if x > 0 { _ = dpdx(x); } }",
	"@fragment fn f(@location(0) x: f32) { @diagnostic(off, derivative_uniformity) { } if x > 0 { _ = §dpdx(x); } }",
}

func TestCollectiveCallsNeedUniformControlFlow(t *testing.T) {
	for _, source := range uniformityCases {
		if strings.Contains(source, "§") {
			wantMistake(t, source, "uniform")
		} else if found := diagnose(t, abbreviations.Replace(source)); len(found) > 0 {
			t.Errorf("%s: %v", source, found)
		}
	}
}

// Each break meets every variable, which would be a hundred million pairs.
func TestUniformityFollowsThousandsOfVariablesThroughThousandsOfBranches(t *testing.T) {
	const many = 10_000
	start := "KERNEL { " + numbered("var v%[1]d = %[2]du;", many) + "loop {" + numbered("v%[1]d += %[2]d; if g.x == 0 { break; }", many)
	wantMistake(t, start+"v5000 = i; } if v4999 == 0 { SYNC } if v5000 == 0 { §SYNC } }", "uniform")
}

func TestAFilterMakesAUniformityFailureAWarning(t *testing.T) {
	const source = "diagnostic(warning, derivative_uniformity); @fragment fn f(@location(0) x: f32) { if x > 0 { _ = dpdx(x); } }"
	if result, err := goshade.Compile(t.Context(), "test.wgsl", []byte(source), nil); err != nil || len(result.Diagnostics) != 1 {
		t.Errorf("got %v and %v", err, result.Diagnostics)
	}
}

func TestUniformityIsExplainedFromTheCallToItsCause(t *testing.T) {
	found := diagnose(t, `fn sync() { workgroupBarrier(); }
fn maybe(n: u32) { if n > 0 { sync(); } }
@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
	var a = 0u;
	if i == 1 { a = 1; }
	maybe(a);
}`)
	var got []string
	for _, d := range append(found, found[0].Notes...) {
		got = append(got, fmt.Sprint(d.Line, " ", d.Message))
	}
	const want = `1 'workgroupBarrier' must be called from uniform control flow
2 so this call of 'sync' must be in uniform control flow
6 so this argument of 'maybe' must be uniform
5 control flow depends on this condition
3 the input 'i' can differ between invocations`
	if strings.Join(got, "\n") != want {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

// The scanner reads eight bytes at a time.
func TestWordsAndCommentsOfAnyLengthEndWhereTheyShould(t *testing.T) {
	for n := range 20 {
		stem := "a" + strings.Repeat("_Z9", n)[:n]
		for _, last := range []string{"", "b", "é"} {
			declared := fmt.Sprintf("const %[1]sc = 1; const %[1]s%[2]s = 2; //%[1]s%[2]s\u2028", stem, last)
			if found := diagnose(t, declared+"const_assert "+stem+last+"==2; //"+stem); len(found) > 0 {
				t.Errorf("%s: %v", declared, found)
			}
		}
		wantMistake(t, "const "+stem+"c = 1; const_assert §"+stem+"d;", "not declared")
	}
}

func TestUnusedLocalsAreAdvice(t *testing.T) {
	source := []byte(inFunction("let used = 1; var unused = used;"))
	result, err := goshade.Check(t.Context(), "test.WGSL", source, &goshade.Options{AllWarnings: true})
	if err != nil || len(result.Diagnostics) != 1 || result.Diagnostics[0].Message != "'unused' is never used" {
		t.Errorf("got %v and %v", err, result.Diagnostics)
	}
}

func TestOneErrorDoesNotHideTheOthers(t *testing.T) {
	var lines []int
	for _, d := range diagnose(t, `struct S { a: i32 b: i32 }
fn f(s: S) -> i32 {
	let x = (1 + ;
	let y: u32 = 1.5;
	if x > { return s.b; }
	return x + missing;
fn g() { let z = f(S()) + 1; h(1); }
fn h() { }`) {
		lines = append(lines, d.Line)
	}
	if got := fmt.Sprint(lines); got != "[1 3 4 5 6 7]" {
		t.Errorf("errors on lines %s", got)
	}
}

func TestNearMissesAreAccepted(t *testing.T) {
	for _, source := range []string{
		inFunction("let a = -2147483648; let b = u32(-1i); _ = 3000000000; const c = 2147483647i + 1i;"),
		inFunction("var v = 1; let a = v--1; let b = --v; var w: array<vec2<i32>,2>= array(vec2(1), vec2(2));"),
		inFunction("let a = 1; let b = a < 2 || a > 3; let c = array<(i32), (4 >> 1),>(); /* /* */ */"),
		inFunction("const a = false && 1 / 0 == 0; const b = true || array(1)[2] == 0;"),
		inFunction("let é = 0x1.f + .5e1 + 1.; { let min = min(1, 2); } var v = vec2f(); let p = &v; p.x = p.yx[0];"),
		"const a = b + 1; const b = S(2).m; struct S { m: T } alias T = u32; fn f(f: i32) { { let f = f; } }",
		"fn f(x: i32) -> i32 { loop { return 1; } } fn g(x: i32) -> i32 { switch x { case 1, default { return 1; } } }",
		"\xef\xbb\xbfconst a = 1; // caf\xe9\r\nconst b = a;\u2028const c = b;",
	} {
		if found := diagnose(t, source); len(found) > 0 {
			t.Errorf("%s: %v", source, found)
		}
	}
}

func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i, i+1)
	}
	return text.String()
}

func TestTheSpecificationsLimitsAreMet(t *testing.T) {
	source := "struct S {" + numbered("m%d_%d: i32,", 1023) + "}" +
		"var<private> deep: " + strings.Repeat("array<", 15) + "i32" + strings.Repeat(", 1>", 15) + ";" +
		"fn f(" + numbered("p%d_%d: i32,", 255) + ") {}" +
		"@fragment fn main() { var s: S; f(" + strings.Repeat("1,", 255) + "); _ = deep;" +
		"switch s.m0_1 { case " + numbered("%d+%d,", 1022) + "default {} }" +
		"var a = array(" + strings.Repeat("1,", 2047) + ");" + strings.Repeat("if a[0] > 0 {", 126) + strings.Repeat("}", 126) + "}"
	if _, err := goshade.Compile(t.Context(), "test.wgsl", []byte(source), nil); err != nil {
		t.Error(err)
	}
}

func TestInputPastALimitIsRefused(t *testing.T) {
	const many = 100_000
	pointerCalls := "struct S0 { a: i32 }" + numbered("struct S%[2]d { a: S%[1]d, b: S%[1]d } fn f%[2]d(p: ptr<private, S%[2]d>) { f%[1]d(&p.a); f%[1]d(&p.b); }", 26)
	for _, c := range [][2]string{
		{"const a = " + strings.Repeat("(", many), "nested at most 512"},
		{"const a = " + strings.Repeat("-", many) + "1;", "nested at most 512"},
		{"alias a = " + strings.Repeat("array<", many) + "i32" + strings.Repeat(">", many) + ";", "nested at most 512"},
		{"const a = 1" + strings.Repeat("+1", many) + ";", "at most 20000 operations"},
		{"fn f() " + strings.Repeat("{", many), "nested at most 1000"},
		{"fn f() { if true {}" + strings.Repeat("else if true {}", many), "nested at most 1000"},
		{"alias A0 = i32;" + numbered("alias A%[2]d = array<A%[1]d, 1>;", 300), "nested at most 255"},
		{"alias A = array<mat4x4f, 1000000000>;", "the limit is"},
		{"const a = 1" + strings.Repeat("0", many) + ";", "000... cannot be represented"},
		{"@compute @workgroup_size(1) fn f() { workgroupBarrier();" + numbered("var v%[1]d = %[2]d;", 4000) + strings.Repeat("while v0 > 0 {", 400) +
			numbered("v%[1]d += %[2]d;", 4000) + strings.Repeat("}", 401), "uniformity of 'f' cannot be checked"},
		{strings.Repeat(" ", 16<<20+1), "at most 16 MiB"},
		{pointerCalls + "fn f0(p: ptr<private, S0>) {} var<private> v: S26; @fragment fn main() { f26(&v); }", "too large"},
	} {
		result, _ := goshade.Compile(t.Context(), "test.wgsl", []byte(c[0]), nil)
		if found := result.Diagnostics; len(found) != 1 || !strings.Contains(found[0].Message, c[1]) {
			t.Errorf("%.60s: want %q, got %.300v", c[0], c[1], fmt.Sprint(found))
		}
	}
}
