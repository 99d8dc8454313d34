package golang

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// global is a package-level variable. To a shader it is a constant, as Go has no constant arrays.
type global struct {
	value value
	// setUp is the function that gives it its value, if that is not known at compile time.
	// Entry points call it first.
	setUp *instance
}

const globalIsReadOnly = "is a package-level variable, which invocations cannot share; put it in a buffer or in shared memory"

func (f *function) readGlobal(object *types.Var, pos token.Pos) value {
	g, seen := f.globals[object]
	if !seen {
		f.globals[object] = nil
		g = f.defineGlobal(object, pos)
		f.globals[object] = g
	}
	if g == nil {
		panic(abandon{}) // its definition had an error
	}
	if g.setUp != nil {
		f.needGlobals(g.setUp.needs...)
		f.needGlobals(g)
	}
	return g.value
}

// needGlobals notes variables that must be set up, in that order, before the function runs.
func (f *function) needGlobals(globals ...*global) {
	for _, g := range globals {
		if !slices.Contains(f.needs, g) {
			f.needs = append(f.needs, g)
		}
	}
}

func (f *function) setUpGlobals(before *instance) {
	for _, g := range before.needs {
		f.b.Emit(grammar.OpFunctionCall, f.m.Void(), g.setUp.id)
	}
}

func (c *compiler) defineGlobal(object *types.Var, pos token.Pos) *global {
	name, t := c.nameOf(object), c.usable(object.Type(), pos)
	declared := []note{{object.Pos(), name + " is declared here"}}
	switch {
	case c.origins[object.Pkg()] != fromUser:
		c.fail(pos, "%s is not available on a device", name)
	case t.refers:
		c.failWith(declared, pos, "the package-level variable %s is %s, which needs allocation; "+
			"use an array, as in [...]T{...}, or a resource", name, c.spell(t.source))
	}
	if at := c.changedAt(object); at.IsValid() {
		c.failWith([]note{{at, "it is changed here"}}, pos, "%s is a package-level variable that changes, and a device would not see that; "+
			"put it in a buffer or in shared memory", name)
	}
	r := c.newRoot(root{name: name, pos: object.Pos(), class: grammar.StorageClassPrivate, t: t, readOnly: globalIsReadOnly})
	g := &global{value: value{t: t, place: r.whole()}}
	if t.id == 0 {
		return g
	}
	c.enter(callSite{pos: pos, callee: object})
	defer c.leave()
	names, annotations, functions := len(c.m.Sections[ir.Names]), len(c.m.Sections[ir.Annotations]), len(c.m.Functions)
	f, built := c.begin("init."+name, object.Pos())
	initial := f.initialValue(object, t)
	operands := []ir.Word{ir.Word(r.class)}
	if ir.IsConstant(c.m.Op(initial)) && f.regionCount == 0 && len(c.m.Sections[ir.Annotations]) == annotations {
		operands = append(operands, initial)
	}
	r.id = c.m.Add(grammar.OpVariable, c.m.Pointer(r.class, t.id), operands...)
	c.m.Name(r.id, name)
	if len(operands) > 1 { // nothing but its name refers to the function, which is not needed
		c.m.Functions = slices.Delete(c.m.Functions, functions, functions+1)
		c.m.Sections[ir.Names] = slices.Delete(c.m.Sections[ir.Names], names, names+1)
		return g
	}
	f.b.Store(r.id, initial)
	f.b.Emit(grammar.OpReturn, 0)
	f.end(built, c.m.Void())
	g.setUp = f.instance
	return g
}

func (f *function) initialValue(object *types.Var, t *typ) ir.ID {
	initializer := f.initializers[object]
	if initializer == nil {
		return f.zero(t, object.Pos()).id
	}
	return f.as(f.operands([]ast.Expr{initializer.Rhs})[slices.Index(initializer.Lhs, object)], t)
}

// changedAt returns where any of the user's code assigns to a package-level variable, or where
// an init function takes its address.
func (c *compiler) changedAt(object *types.Var) token.Pos {
	if c.hostChanges == nil {
		c.hostChanges = changes{}
		for _, file := range c.syntax {
			for _, decl := range file.Decls {
				found := changes{}
				c.findChanges(found, decl)
				fn, _ := decl.(*ast.FuncDecl)
				for variable, at := range found {
					if fn != nil && fn.Name.Name == "init" && !at.assigned.IsValid() {
						at.assigned = at.addressed
					}
					if at.assigned.IsValid() {
						c.hostChanges[variable] = at
					}
				}
			}
		}
	}
	return c.hostChanges[object].assigned
}
