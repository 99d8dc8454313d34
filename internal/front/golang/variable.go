package golang

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/goshade/goshade/internal/spv/ir"
)

// variable is a parameter or a local variable. One that never changes is just its value.
type variable struct {
	value value // for a reference that changes, its leaves are the IR variables that hold them
	// Where a reference got its shape, and the region in which it can get another.
	pos    token.Pos
	region int
}

// change says where a variable, or a part of it, is assigned to and where its address is taken.
type change struct{ assigned, addressed token.Pos }

type changes map[*types.Var]change

func (c *compiler) changesIn(decl *ast.FuncDecl) changes {
	if c.changes[decl] == nil {
		c.changes[decl] = changes{}
		c.findChanges(c.changes[decl], decl)
	}
	return c.changes[decl]
}

func (c *compiler) findChanges(found changes, node ast.Node) {
	assign := func(targets ...ast.Expr) {
		for _, e := range targets {
			if v := c.container(e); v != nil {
				found[v] = change{e.Pos(), found[v].addressed}
			}
		}
	}
	address := func(e ast.Expr) {
		if v := c.container(e); v != nil && !c.isIndirect(e) {
			found[v] = change{found[v].assigned, e.Pos()}
		}
	}
	ast.Inspect(node, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.AssignStmt:
			assign(n.Lhs...)
		case *ast.IncDecStmt:
			assign(n.X)
		case *ast.RangeStmt:
			assign(n.Key, n.Value)
		case *ast.SliceExpr:
			address(n.X)
		case *ast.UnaryExpr:
			if n.Op == token.AND {
				address(n.X)
			}
		case *ast.SelectorExpr:
			if s := c.info.Selections[n]; s != nil && s.Kind() == types.MethodVal && wantsPointer(s.Obj().(*types.Func)) {
				address(n.X)
			}
		}
		return true
	})
}

func wantsPointer(method *types.Func) bool {
	_, is := types.Unalias(method.Signature().Recv().Type()).(*types.Pointer)
	return is
}

func (c *compiler) isIndirect(e ast.Expr) bool {
	if t := c.info.TypeOf(e); t != nil {
		switch t.Underlying().(type) {
		case *types.Pointer, *types.Slice:
			return true
		}
	}
	return false
}

// container returns the existing variable that e is, or is a part of; or nil.
func (c *compiler) container(e ast.Expr) *types.Var {
	var outer ast.Expr
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		v, _ := c.info.Uses[e].(*types.Var)
		return v
	case *ast.SelectorExpr:
		if outer = e.X; c.info.Selections[e] == nil {
			return c.container(e.Sel) // pkg.Name
		}
	case *ast.IndexExpr:
		outer = e.X
	}
	if outer == nil || c.isIndirect(outer) {
		return nil
	}
	return c.container(outer)
}

// declare creates a variable.
func (f *function) declare(object *types.Var, initial value) {
	t := f.resolve(object.Type(), object.Pos())
	v := &variable{value: f.settle(initial, t, object.Pos()), pos: object.Pos(), region: f.region}
	_, changes := f.changed[object]
	switch {
	case t.refers && f.isReassigned(object):
		f.bindAnew(v, v.value)
	case !t.refers && (changes || t.hasArray): // an array needs memory to be indexed
		memory := f.local(t, object.Name(), object.Pos())
		if f.write(memory.place, v.value); t.id != 0 {
			f.m.Name(memory.place.root.id, object.Name())
		}
		v.value = memory
	}
	f.variables[object] = v
}

// declareZero creates a variable with no initial value. A pointer or a slice must get one before it is used.
func (f *function) declareZero(object *types.Var) {
	if t := f.resolve(object.Type(), object.Pos()); t.kind == kindPointer || t.kind == kindSlice || t.refers && object.Kind() == types.ResultVar {
		f.variables[object] = &variable{value: value{t: t}, pos: object.Pos(), region: f.region}
	} else {
		f.declare(object, f.zero(t, object.Pos()))
	}
}

func (f *function) isReassigned(object *types.Var) bool { return f.changed[object].assigned.IsValid() }

func (f *function) bindAnew(v *variable, reference value) {
	v.value = f.windowed(reference).mapLeaves(func(leaf ir.ID) ir.ID {
		slot := f.b.Local(f.m.Int(32, true))
		f.b.Store(slot, f.asInt(leaf))
		return slot
	})
}

func (f *function) read(object *types.Var, pos token.Pos) value {
	v := f.variables[object]
	switch {
	case v == nil && object.Parent() == object.Pkg().Scope():
		return f.readGlobal(object, pos)
	case v == nil:
		panic(abandon{}) // its declaration had an error
	case v.value.t.refers && v.value.place == nil:
		f.failWith([]note{{v.pos, "it is declared here"}}, pos, "%s is nil here, and a device has no nil; give it a variable to refer to", object.Name())
	case v.value.t.refers && f.isReassigned(object):
		return v.value.mapLeaves(f.b.Load)
	}
	return v.value
}

// repoint assigns to a variable that holds a reference. Its shape can change only where every
// later use is sure to see the new one: outside any branch or loop that it was not declared in.
func (f *function) repoint(object *types.Var, reference value, pos token.Pos) {
	v := f.variables[object]
	if v == nil {
		f.read(object, pos)
		f.refuseToStore(reference.t, pos)
	}
	reference = f.windowed(f.settle(reference, v.value.t, pos))
	switch {
	case v.value.place != nil && sameShape(v.value, reference):
		leaves := f.appendLeaves(nil, reference)
		v.value.mapLeaves(func(slot ir.ID) ir.ID {
			f.b.Store(slot, leaves[0])
			leaves = leaves[1:]
			return slot
		})
	case v.region == f.region:
		f.bindAnew(v, reference)
		v.pos = pos
	case v.value.place == nil:
		delete(f.variables, object) // one message is enough
		f.failWith([]note{{v.pos, "it starts as nil here"}, {f.changed[object].assigned, "it is assigned to here too"}}, pos,
			"what %s refers to would depend on a branch, and a device cannot choose between pointers at run time; "+
				"give it its variable where it is declared, and choose between values or indexes", object.Name())
	default:
		f.refuseChoice(object.Name(), v.value, v.pos, reference, pos)
	}
}
