// Package golang compiles shaders that are written in Go.
//
// It type-checks a package with go/types, and lowers what its entry points reach, straight from the
// syntax tree. Pointers and slices exist only at compile time, each as one variable and a path
// into it, so a function is compiled once for each way that it is called: see instance.
package golang

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/target"
)

// options says what to make of a program.
type options struct {
	Env     target.Env
	Entry   string // the only entry point to compile; empty for all
	Library bool   // export the exported functions instead of compiling entry points
	Imports bool   // functions with no body will come from libraries
}

// compiler is the state of one compilation.
type compiler struct {
	*program
	options
	m     *ir.Module
	stage front.Stage
	calls []callSite // from the entry point to the function being compiled

	types     typeTable
	instances map[instanceKey]*instance
	changes   map[*ast.FuncDecl]changes
	globals   map[*types.Var]*global
	imports   map[*types.Func]ir.ID
	bundles   map[*typ]*root
	rootCount int
	rewriter  flow.Rewriter

	hostChanges changes // of every function; made on first use
	reported    map[diag.Message]bool
}

// compile lowers the program. It returns nil if there are errors, which are in p's messages.
// The module's capabilities and the interfaces of its entry points are left to package features.
func compile(p *program, o options) *ir.Module {
	if o.Env.API == target.OpenGL {
		p.Errorf(0, "shaders written in Go are compiled for Vulkan, not for OpenGL")
	}
	if p.Errors > 0 {
		return nil
	}
	c := &compiler{
		program: p, options: o, m: ir.New(o.Env.SPIRV),
		types:     newTypeTable(),
		instances: map[instanceKey]*instance{},
		changes:   map[*ast.FuncDecl]changes{},
		globals:   map[*types.Var]*global{},
		imports:   map[*types.Func]ir.ID{},
		bundles:   map[*typ]*root{},
		reported:  map[diag.Message]bool{},
	}
	c.m.Locator = &p.sources
	c.m.Capability(grammar.CapabilityShader)
	c.m.Add(grammar.OpMemoryModel, 0, ir.Word(grammar.AddressingModelLogical), ir.Word(grammar.MemoryModelGLSL450))
	if c.checkDirectives(); p.Errors > 0 {
		return nil
	}
	if o.Library {
		c.exportFunctions()
	} else {
		c.compileEntryPoints()
	}
	if p.Errors > 0 {
		return nil
	}
	// SPIR-V wants declarations before definitions.
	slices.SortStableFunc(c.m.Functions, func(a, b *ir.Function) int { return min(len(a.Blocks), 1) - min(len(b.Blocks), 1) })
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

// callSite is a link in the chain of calls from an entry point.
type callSite struct {
	pos      token.Pos // of the call; for the first link, of the function
	callee   types.Object
	typeArgs string
}

// abandon is the panic that gives up a statement or a declaration whose error has been reported.
type abandon struct{}

// attempt does some work, and reports whether it got to the end.
func attempt(work func()) (finished bool) {
	defer func() {
		if cause := recover(); cause != nil && cause != (abandon{}) {
			panic(cause)
		}
	}()
	work()
	return true
}

// note is another place that an error refers to.
type note struct {
	pos  token.Pos
	text string
}

// fail reports an error with the chain of calls that reaches it, and abandons the work in hand.
func (c *compiler) fail(pos token.Pos, format string, args ...any) {
	c.failWith(nil, pos, format, args...)
}

func (c *compiler) failWith(notes []note, pos token.Pos, format string, args ...any) {
	calls, text := c.calls, fmt.Sprintf(format, args...)
	for last := len(calls) - 1; last > 0 && c.origins[calls[last].callee.Pkg()] != fromUser; last-- {
		pos, calls = calls[last].pos, calls[:last] // the user's own line is the one to change
	}
	if message := (diag.Message{Pos: diag.Pos(pos), Text: text}); !c.reported[message] {
		c.reported[message] = true
		c.Errorf(message.Pos, "%s", text)
		for _, also := range notes {
			if also.pos != pos {
				c.Notef(diag.Pos(also.pos), "%s", also.text)
			}
		}
		for i := len(calls) - 1; i > 0; i-- {
			c.Notef(diag.Pos(calls[i].pos), "%s is reached from here: %s", c.nameOf(calls[i].callee), c.chain(calls[:i+1]))
		}
	}
	panic(abandon{})
}

// chain spells a chain of calls, with the middle of a long one left out.
func (c *compiler) chain(calls []callSite) string {
	const ends = 4
	var names []string
	for i, call := range calls {
		if i < ends || i >= len(calls)-ends {
			names = append(names, c.nameOf(call.callee))
		} else if i == ends {
			names = append(names, "...")
		}
	}
	return strings.Join(names, " -> ")
}

func (c *compiler) qualifier(pkg *types.Package) string {
	if pkg == c.root {
		return ""
	}
	return pkg.Name()
}

func (c *compiler) spell(t types.Type) string { return types.TypeString(t, c.qualifier) }

// nameOf spells a function, method or variable as the root package would.
func (c *compiler) nameOf(object types.Object) string {
	if fn, ok := object.(*types.Func); ok && fn.Signature().Recv() != nil {
		return strings.TrimPrefix(c.spell(fn.Signature().Recv().Type()), "*") + "." + fn.Name()
	}
	return strings.TrimPrefix(c.qualifier(object.Pkg())+"."+object.Name(), ".")
}
