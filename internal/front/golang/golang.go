// Package golang compiles shaders that are written in Go.
//
// It type-checks a package with go/types, and lowers what its entry points reach, straight from the
// syntax tree. Pointers, slices and function values exist only at compile time (see reference.go), so a
// function is compiled once for each way that it is called (instance.go), or in place of the call (inline.go).
// Package initial works out the package-level variables.
package golang

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/golang/initial"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// compiler is the state of one compilation.
type compiler struct {
	*program
	*front.Options
	*diag.List
	m     *ir.Module
	debug *build.Debug   // nil unless it was asked for
	named ir.Table[bool] // the values that nameValue has named
	stage front.Stage
	calls []callSite // from the entry point to the function being compiled

	types     typeTable
	callees   map[calleeKey]*callee
	instances map[instanceKey]*instance
	changes   map[ast.Node]changes
	imports   map[*types.Func]ir.ID
	bundles   map[*typ]*root
	bound     map[*typ][]binding // by each struct of resources
	tagged    bindingRange       // made on first use
	serials   int                // of roots and callees
	rewriter  flow.Rewriter

	evaluator *initial.Evaluator // made on first use
	globals   map[*types.Var]*global
	tables    []*table
	text      *table // of strings; made on first use
	strings   map[string]ir.ID

	budget   budget
	reported map[diag.Message]bool
}

func newCompiler(p *program, o *front.Options) *compiler {
	c := &compiler{
		program: p, Options: o, List: &p.messages, m: ir.New(o.Target.SPIRV),
		types:     newTypeTable(),
		callees:   map[calleeKey]*callee{},
		instances: map[instanceKey]*instance{},
		changes:   map[ast.Node]changes{},
		imports:   map[*types.Func]ir.ID{},
		bundles:   map[*typ]*root{},
		bound:     map[*typ][]binding{},
		globals:   map[*types.Var]*global{},
		strings:   map[string]ir.ID{},
		reported:  map[diag.Message]bool{},
	}
	c.m.Locator = &p.sources
	c.m.Capability(grammar.CapabilityShader)
	c.m.Add(grammar.OpMemoryModel, 0, ir.Word(grammar.AddressingModelLogical), ir.Word(grammar.MemoryModelGLSL450))
	return c
}

// scratch returns a compiler of the same program, whose module and messages are dropped.
func (c *compiler) scratch(o *front.Options) *compiler {
	other := newCompiler(c.program, o)
	other.List = new(diag.List)
	return other
}

// compile lowers the program. It returns nil if there are errors, which are in p's messages.
// The module's capabilities and the interfaces of its entry points are left to package features.
func compile(p *program, o *front.Options) *ir.Module {
	if p.messages.Errors > 0 {
		return nil
	}
	c := newCompiler(p, o)
	if c.checkDirectives(); p.messages.Errors > 0 {
		return nil
	}
	if c.beginDebug(); o.Library {
		c.exportFunctions()
	} else {
		c.compileEntryPoints()
	}
	if p.messages.Errors > 0 {
		return nil
	}
	for _, t := range c.tables {
		t.define()
	}
	// SPIR-V wants declarations before definitions.
	slices.SortStableFunc(c.m.Functions, func(a, b *ir.Function) int { return min(len(a.Blocks), 1) - min(len(b.Blocks), 1) })
	c.debug.Finish()
	return c.m
}

// ownFunctions lists the functions and methods of the root package, in source order.
func (c *compiler) ownFunctions() (functions []*types.Func) {
	for _, file := range c.syntax[:c.own] {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok {
				functions = append(functions, c.info.Defs[decl.Name].(*types.Func))
			}
		}
	}
	return functions
}
