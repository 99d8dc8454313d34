package glsl_test

import (
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/driver"
)

func reportsOf(t *testing.T, source string) []diag.Report {
	t.Helper()
	var compiler driver.Compiler
	result, _ := compiler.Check(t.Context(), &driver.Options{}, driver.Text("test.frag", []byte(source)))
	return result.Reports
}

func TestMessagesCoverTheTextAtFault(t *testing.T) {
	for _, marked := range []string{
		"if («(v.x + 1.0) * (2.0)») {}",
		"i = «v.yx /* swapped */\n + v»;",
		"i «<<=» v;",
		"v = «nothing».xy + v;",
		"v = vec2(v, «-v.x»);",
		"v = «vec3(1.0, 2.0)».xy;",
		"v.x = «length(v, v)»;",
		"v[«1 + 1»] = 0.0;",
		"float a[«i + 1»];",
		"switch (i) { case «1.5e+3»: break; }",
		"struct S { int a[«(0) - 1»]; };",
		"i = «int[2](1, 2)»;",
		"\n#define SUM v + v\ni = «SUM»;",
		"\n#define V v\ni = «2.0 * V»;",
	} {
		marked = complete("void main() { vec2 v; int i; " + marked + " }")
		reports := reportsOf(t, strings.NewReplacer("«", "", "»", "").Replace(marked))
		if len(reports) != strings.Count(marked, "«") {
			t.Errorf("%s: got %v", marked, reports)
			continue
		}
		start, end := strings.Index(marked, "«"), strings.Index(marked, "»")-len("«")
		if span := reports[0].Span; span.Start != start || span.End != end {
			t.Errorf("%s: %q covers %d to %d, not %d to %d", marked, reports[0].Text, span.Start, span.End, start, end)
		}
	}
}

func TestOfferedFixesMendTheShader(t *testing.T) {
	for _, source := range []string{
		"void main() { float size; sise = 1.0; }",
		"struct S { int count; } s; void main() { s.cuont = 1; }",
		"layout(Locaton = 0) in float f;",
		"layout(binding = 0) unifrom sampler2D t;",
		"#defien A 1",
		"#extension GL_EXT_debug_print : require",
		"void main() { int i = 1\n i++; }",
		"layout(binding = 0) buffer B { float16_t h; };",
		"void main() { float f = float(1ul); }",
		"void main() { demote; }",
		"#version 450 // a comment\r\nlayout(binding = 0) uniform sampler2D t[]; void main() { int i; texture(t[i], vec2(0)); }",
		"#version 330\nlayout(binding = 0) uniform sampler2D t;",
	} {
		source = complete(source)
		reports := reportsOf(t, source)
		if len(reports) == 0 || reports[0].Edit == nil {
			t.Errorf("%s: no fix is offered in %v", source, reports)
			continue
		}
		edit := reports[0].Edit
		if mended := source[:edit.Span.Start] + edit.Text + source[edit.Span.End:]; reportsOf(t, mended) != nil {
			t.Errorf("%s: still has %v", mended, reportsOf(t, mended))
		}
	}
}
