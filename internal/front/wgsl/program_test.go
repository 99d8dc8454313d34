package wgsl_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/wgsl"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
)

func TestAnEditorLearnsAboutHalfTypedCode(t *testing.T) {
	const source = `// The size.
const size = 2 * 4;
struct Light { power: f32, color: vec3f }
fn shade(light: Light) -> f32 {
	{ let gone = 1; }
	let a = mix(light.power, size, 0.5);
	let b = light.;
	let later = 1;
	return a;
}`
	frontEnd := wgsl.FrontEnd{KeepComments: true}
	unit := front.Unit{Input: front.Input{Source: front.Source{Name: "test.wgsl", Text: []byte(source)}}, Options: new(front.Options)}
	if frontEnd.Check(t.Context(), &unit); unit.Messages.Errors != 1 {
		t.Fatal(unit.Messages.Messages)
	}
	p := frontEnd.Program()
	identifier := func(before string) syntax.ID {
		pos := p.Start() + diag.Pos(strings.Index(source, before))
		return syntax.ID(slices.IndexFunc(p.Nodes, func(n syntax.Node) bool { return n.Kind == syntax.Ident && n.Pos == pos }))
	}
	light := identifier("light.;")
	var visible []string
	for decl := range p.Visible(p.Node(light).Start) {
		visible = append(visible, p.NameOf(decl))
	}
	for _, c := range [][2]string{
		{p.Types.String(p.Info(light).Type), "Light"},
		{p.Text(p.Node(light).B), "light: Light"},
		{strings.Join(visible, " "), "size Light shade light a"},
		{p.Constants.Format(p.Info(p.Node(identifier("size, 0.5")).B).Operand()), "8"},
		{p.Overload(identifier("mix")).String(), "mix(T, T, T) -> T, where T is a scalar or vector of S: f32, f16"},
		{source[p.Comments[0].Start-p.Start() : p.Comments[0].End-p.Start()], "// The size."},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
