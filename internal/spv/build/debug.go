package build

import (
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Debug describes a module's source to a debugger. While a front end emits code, it only notes
// what it is told; Finish then adds the instructions. So the code is the same with and without it.
//
//	b.Begin(id, signature, 0)
//	debug.Function(build.DebugFunction{ID: id, Name: "f", Pos: pos})
//	x := b.Param(float)
//	b.Start(b.NewLabel())
//	debug.Local(build.DebugVariable{ID: x, Name: "x", Pos: pos, Parameter: 1})
//	debug.OpenScope(pos)
//	...
//	debug.CloseScope()
//	b.End()
//	debug.Finish()
//	features.Declare(b.Module)
//
// Lines and columns come from the instructions' positions. Types that are left zero are derived from
// the IR and its names. The methods in this file do nothing on a nil *Debug.
type Debug struct {
	b        *ir.Builder
	files    *diag.Files
	language grammar.SourceLanguage
	withText bool

	sources map[sourceKey]ir.ID
	unit    ir.ID // the DebugCompilationUnit
	main    ir.ID // its DebugSource

	functions []DebugFunction
	globals   []DebugVariable
	locals    []debugLocal
	scopes    []debugScope
	changes   []scopeChange
	scope     int // the open one
}

// DebugFunction is a function of the source.
type DebugFunction struct {
	ID   ir.ID // the OpFunction
	Name string
	Pos  diag.Pos
	Type DebugType
}

// DebugVariable is a variable, a parameter or a named constant of the source.
type DebugVariable struct {
	// ID is the OpVariable or pointer parameter that holds it, or else its value. It is zero if
	// the module has neither, and then Type must be given.
	ID        ir.ID
	Name      string
	Pos       diag.Pos
	Type      DebugType
	Parameter int // its place among the parameters, from one; zero if it is none
}

// DebugLocal names a local that has been described.
type DebugLocal int

type debugLocal struct {
	DebugVariable
	scope int
	label ir.ID // of the block that declares it
	next  ir.ID // it is declared before the instructions from this ID on
}

type debugScope struct {
	pos      diag.Pos
	parent   int // -1 for a function's own
	function int
	id       ir.ID
}

// scopeChange says that the instructions from an ID on are in a scope. IDs ascend as code is emitted.
type scopeChange struct {
	from  ir.ID
	scope int
}

// NewDebug begins the description of the module that b builds. The file named main is its
// compilation unit. With text, the files' contents go into the module too.
func NewDebug(b *ir.Builder, files *diag.Files, main string, language grammar.SourceLanguage, withText bool) *Debug {
	const version, dwarfVersion = 100, 4
	d := &Debug{b: b, files: files, language: language, withText: withText, sources: map[sourceKey]ir.ID{}, scope: -1}
	d.addSources(main)
	d.unit = d.add(grammar.ShaderDebugCompilationUnit, d.number(version), d.number(dwarfVersion), d.main, d.number(int(language)))
	return d
}

// Function describes the function that has just been begun, and opens its scope. It needs no closing.
func (d *Debug) Function(f DebugFunction) {
	if d != nil {
		d.functions, d.scope = append(d.functions, f), -1
		d.OpenScope(f.Pos)
	}
}

// OpenScope opens a lexical scope for the code and the locals that follow.
func (d *Debug) OpenScope(pos diag.Pos) {
	if d != nil {
		function := len(d.functions) - 1
		if d.scope >= 0 {
			function = d.scopes[d.scope].function
		}
		d.scopes = append(d.scopes, debugScope{pos: pos, parent: d.scope, function: function})
		d.enter(len(d.scopes) - 1)
	}
}

// CloseScope ends the scope that was opened last.
func (d *Debug) CloseScope() {
	if d != nil {
		d.enter(d.scopes[d.scope].parent)
	}
}

// Scope returns the open scope, for a front end that emits one function in the middle of another.
func (d *Debug) Scope() int {
	if d == nil {
		return 0
	}
	return d.scope
}

// Follow says which of the module's builders has the open block, for a front end that has several.
func (d *Debug) Follow(b *ir.Builder) {
	if d != nil {
		d.b = b
	}
}

// Resume goes on in a scope that Scope gave.
func (d *Debug) Resume(scope int) {
	if d != nil {
		d.enter(scope)
	}
}

func (d *Debug) enter(scope int) {
	d.scope, d.changes = scope, append(d.changes, scopeChange{ir.ID(d.b.Len()), scope})
}

// Local describes a parameter or a local, which comes into being at this point of the open block.
func (d *Debug) Local(v DebugVariable) DebugLocal {
	if d == nil {
		return 0
	}
	d.locals = append(d.locals, debugLocal{v, d.scope, d.b.Current(), ir.ID(d.b.Len())})
	return DebugLocal(len(d.locals))
}

// Locate gives a local the OpVariable that was not made until its first use. It ignores the zero local.
func (d *Debug) Locate(local DebugLocal, variable ir.ID) {
	if local != 0 {
		d.locals[local-1].ID = variable
	}
}

// Global describes a variable or a constant at module scope.
func (d *Debug) Global(v DebugVariable) {
	if d != nil {
		d.globals = append(d.globals, v)
	}
}

// Finish adds the description to the module. Call it once the functions and entry points are
// complete, and before package features declares the extensions.
func (d *Debug) Finish() {
	if d == nil {
		return
	}
	w := debugWriter{Debug: d, types: derivedTypes{Debug: d}}
	w.describeScopes()
	w.describeGlobals()
	w.describeCode()
	w.describeEntryPoints()
}
