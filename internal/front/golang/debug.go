package golang

import (
	"go/ast"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// beginDebug starts what the debug level asks for. Without debug information, the functions below do nothing.
func (c *compiler) beginDebug() {
	switch c.Debug {
	case front.DebugLines:
		c.embedSource()
	case front.DebugInfo, front.DebugInfoWithSource:
		b := new(ir.Builder)
		b.Attach(c.m)
		c.debug = build.NewDebug(b, &c.sources, c.read[0], grammar.SourceLanguageUnknown, c.Debug == front.DebugInfoWithSource)
	}
}

func (f *function) describeFunction(name string) {
	f.debug.Function(build.DebugFunction{ID: f.id, Name: name, Pos: f.source.pos.Start})
}

// lexically compiles code that has a scope of its own.
func (f *function) lexically(block ast.Node, code func()) {
	defer f.debug.Resume(f.debug.Scope())
	f.debug.OpenScope(diag.Pos(block.Pos()))
	code()
}

// describeLocal describes a variable's data. A debugger has no form for a reference.
func (f *function) describeLocal(name string, v value, pos span, parameter int) {
	if f.debug == nil || name == "" || name == "_" {
		return
	}
	switch {
	case v.t.isAggregate() && (v.place == nil || v.place.root.isLocal()):
		mapParts(v.t, func(i int, _ *typ) value {
			f.describeLocal(partName(name, v.t, i), f.part(v, i, pos), pos, 0)
			return value{}
		})
	case v.t.id != 0:
		if v.place != nil {
			v.id = v.place.root.id
		}
		f.debug.Follow(f.b)
		f.debug.Local(build.DebugVariable{ID: v.id, Name: name, Pos: pos.Start, Parameter: parameter})
	}
}

// nameValue gives a computed value the name of the first variable that is just that value, for translations to show.
func (f *function) nameValue(id ir.ID, name string) {
	if op := f.m.Op(id); id == 0 || name == "" || name == "_" || ir.IsConstant(op) || ir.IsSpecConstant(op) || op == grammar.OpFunctionParameter {
		return
	}
	if !f.named.Get(id) {
		f.named.Set(id, true)
		f.m.Name(id, name)
	}
}

func (c *compiler) describeGlobal(r *root) {
	c.debug.Global(build.DebugVariable{ID: r.id, Name: r.name, Pos: r.pos.Start})
}

// embedSource puts the text of the user's files in the module, for -g.
func (c *compiler) embedSource() {
	for _, syntax := range c.syntax {
		file := c.sources.FileAt(diag.Pos(syntax.FileStart))
		pieces := build.SplitSource(file.Text)
		c.m.Add(grammar.OpSource, 0, ir.AppendText([]ir.Word{ir.Word(grammar.SourceLanguageUnknown), 0, c.m.String(file.Name)}, pieces[0])...)
		for _, piece := range pieces[1:] {
			c.m.Add(grammar.OpSourceContinued, 0, ir.AppendText(nil, piece)...)
		}
	}
}
