package golang

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/scanner"
	"go/token"
	"go/types"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
)

// span is the text that a message is about.
type span = diag.Range

// nowhere is the span of code that the compiler adds, and that cannot be in error.
var nowhere span

// spanOf returns the text of an expression or a simple statement, the name in a declaration, or
// the keyword of a statement that holds others.
func spanOf(thing interface{ Pos() token.Pos }) span {
	start := diag.Pos(thing.Pos())
	switch thing := thing.(type) {
	case *ast.IfStmt, *ast.ForStmt, *ast.RangeStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt, *ast.BlockStmt, *ast.LabeledStmt:
	case *ast.FuncLit:
		return spanOf(thing.Type)
	case ast.Node:
		return span{Start: start, End: diag.Pos(thing.End())}
	}
	return span{Start: start}
}

// tokenLength returns the length of the token that a text starts with.
func tokenLength(text []byte) int {
	if end := bytes.IndexByte(text, '\n'); end >= 0 {
		text = text[:end]
	}
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(text)), text, nil, scanner.ScanComments)
	_, kind, literal := s.Scan()
	if literal == "" && kind.IsOperator() {
		return len(kind.String())
	}
	return len(literal)
}

// callSite is a link in the chain of calls from an entry point.
type callSite struct {
	pos    span // of the call; for the first link, of the function
	callee *callee
	shape  string // of the functions among the arguments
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
	pos  span
	text string
}

// fail reports an error with the chain of calls that reaches it, and abandons the work in hand.
func (c *compiler) fail(pos span, format string, args ...any) {
	c.failWith(nil, pos, format, args...)
}

func (c *compiler) failWith(notes []note, pos span, format string, args ...any) {
	calls, text := c.calls, fmt.Sprintf(format, args...)
	for last := len(calls) - 1; last > 0 && c.origins[calls[last].callee.pkg] != fromUser; last-- {
		pos, calls = calls[last].pos, calls[:last] // the user's own line is the one to change
	}
	if message := (diag.Message{Pos: pos.Start, Text: text}); !c.reported[message] {
		c.reported[message] = true
		c.ErrorAt(pos, "%s", text)
		for _, also := range notes {
			if also.pos.Start != pos.Start && also.pos != nowhere {
				c.NoteAt(also.pos, "%s", also.text)
			}
		}
		for i := len(calls) - 1; i > 0; i-- {
			c.NoteAt(calls[i].pos, "%s is reached from here: %s", calls[i].callee.name, chain(calls[:i+1]))
		}
	}
	panic(abandon{})
}

// chain spells a chain of calls, with the middle of a long one left out.
func chain(calls []callSite) string {
	const ends = 4
	var names []string
	for i, call := range calls {
		if i < ends || i >= len(calls)-ends {
			names = append(names, call.callee.name)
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
