package check

import (
	"slices"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/builtin"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/syntax"
	"github.com/goshade/goshade/internal/front/glsl/token"
	"github.com/goshade/goshade/internal/front/glsl/types"
)

// Record is what each name in a shader means, for an editor. The program cannot say: folding
// drops the names of constants, and what has an error is left out.
//
// The checker calls the methods in this file only if its options have a Record.
type Record struct {
	Uses       []Use // in the order of checking; one position may come more than once
	Selections []Selection
}

// Use is a name in the source, and what it stands for.
type Use struct {
	Pos      diag.Pos
	Declares bool
	Object
}

// Object is something that has a name. At most one of its other fields is set; none is for a
// built-in that has not been resolved further.
type Object struct {
	Name     token.Name
	Variable *program.Variable
	Member   *types.Member
	Function *program.Function
	Overload *builtin.Overload
	Type     types.Type // a struct, a block, a reference or a subroutine type
}

// Selection is the type of what stands before a dot. Pos is that of the token after the dot.
type Selection struct {
	Pos  diag.Pos
	Type types.Type
}

// Reset empties the record and keeps its memory.
func (r *Record) Reset() { r.Uses, r.Selections = r.Uses[:0], r.Selections[:0] }

func (c *Checker) recordUse(pos diag.Pos, declares bool, o Object) {
	c.options.Record.Uses = append(c.options.Record.Uses, Use{pos, declares, o})
}

// recordSymbol notes a name that means a symbol or, if there is none, perhaps a built-in.
func (c *Checker) recordSymbol(sym *symbol, name token.Name, pos diag.Pos, declares bool) {
	o := Object{Name: name}
	switch sym.kind {
	case variableSymbol:
		o.Variable = c.Variables[sym.ref]
	case memberSymbol:
		o.Member = &c.Members(c.Variables[sym.ref].Type)[sym.member]
	case functionSymbol:
		o.Function = c.Functions[sym.ref]
	case typeSymbol:
		if o.Type = types.Type(sym.ref); o.Type == types.Invalid {
			return
		}
	default:
		if sym.kind != noSymbol || c.parser.Builtin(name) == nil {
			return
		}
	}
	c.recordUse(pos, declares, o)
}

// recordDeclaration notes a variable or a type. Functions, members and blocks have their own.
func (c *Checker) recordDeclaration(sym symbol) {
	if sym.kind == variableSymbol || sym.kind == typeSymbol {
		c.recordSymbol(&sym, sym.name, sym.pos, true)
	}
}

func (c *Checker) recordName(name token.Name, pos diag.Pos) {
	c.recordSymbol(c.lookup(name), name, pos, false)
}

// recordCall replaces what recordName made of a callee with the overload that was chosen.
func (c *Checker) recordCall(callee *syntax.Expr, chosen candidate) {
	uses := c.options.Record.Uses
	for i := len(uses) - 1; i >= 0 && chosen != (candidate{}); i-- {
		if uses[i].Pos == callee.Pos {
			uses[i].Object = Object{Name: callee.Name, Function: chosen.function, Overload: chosen.overload}
			return
		}
	}
}

// recordArguments picks the likeliest overload, in case the call is half typed or wrong and none is chosen.
func (c *Checker) recordArguments(callee *syntax.Expr, args []expr) {
	if callee.Kind != syntax.Name {
		return
	}
	var best candidate
	consider := func(k candidate) {
		if paramCount(k) >= len(args) && (best == candidate{} || c.likeness(k, args) > c.likeness(best, args)) {
			best = k
		}
	}
	for _, k := range c.ownFunctions(callee) {
		consider(k)
	}
	isInvalid := func(e expr) bool { return e.Type == types.Invalid }
	if entry := c.parser.Builtin(callee.Name); entry != nil && c.lookup(callee.Name).kind == noSymbol && slices.ContainsFunc(args, isInvalid) {
		for _, o := range entry.Overloads() {
			if c.Meets(o.Need) {
				consider(candidate{overload: o})
			}
		}
	}
	c.recordCall(callee, best)
}

// recordFunction notes a declaration of f. A prototype's parameters are in no scope, so they are noted here.
func (c *Checker) recordFunction(d *syntax.Decl, f, declared *program.Function) {
	c.recordUse(d.Names[0].Pos, true, Object{Name: d.Names[0].Name, Function: f})
	for i := 0; d.Body == nil && i < len(d.Members); i++ {
		for _, name := range d.Members[i].Names {
			c.recordUse(name.Pos, true, Object{Name: name.Name, Variable: declared.Params[i]})
		}
	}
}

func (c *Checker) recordMembers(members []types.Member) {
	for i := range members {
		c.recordUse(members[i].Pos, true, Object{Name: c.source.Names.Intern(members[i].Name), Member: &members[i]})
	}
}

// recordBlock notes a block's name. That of a buffer reference is a type, and has been declared.
func (c *Checker) recordBlock(t *syntax.TypeSpec, typ types.Type) {
	if sym := c.local(t.Name); sym.kind == typeSymbol {
		c.recordSymbol(sym, t.Name, t.Pos, true)
	} else if t.Name != 0 && typ != types.Invalid {
		c.recordUse(t.Pos, true, Object{Name: t.Name, Type: typ})
	}
}

func (c *Checker) recordSelection(object types.Type, s *syntax.Expr) {
	c.options.Record.Selections = append(c.options.Record.Selections, Selection{s.Pos, object})
	if object.Kind() == types.KindReference {
		object = c.Types.Reference(object).Block
	}
	if !object.IsStruct() {
		return
	}
	if i := findMember(c.Members(object), c.text(s.Name)); i >= 0 {
		c.recordUse(s.Pos, false, Object{Name: s.Name, Member: &c.Members(object)[i]})
	}
}

// recordBroken checks, in silence, as much of an expression as was read before a syntax error.
func (c *Checker) recordBroken(s *syntax.Expr) {
	switch s.Kind {
	case syntax.NoExpr:
	case syntax.BadExpr, syntax.List:
		for i := range s.Operands {
			c.recordBroken(&s.Operands[i])
		}
	default:
		list := c.list
		c.list = new(diag.List)
		c.expression(s)
		c.list = list
	}
}
