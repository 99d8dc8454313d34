package syntax

import (
	"cmp"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/token"
)

// Extent returns the range of the largest expression in the current declaration whose Pos is pos,
// or else that of the token there. It searches the tree, so that only a message pays for a range.
func (p *Parser) Extent(pos diag.Pos) diag.Range {
	e := search(pos).decl(p.current)
	if e == nil {
		return diag.Range{Start: pos}
	}
	first, unopened := int(e.last), 0
	for start, reached := e.start(), false; first > 0; first-- {
		switch p.tokens[first].Kind {
		case token.RightParen:
			unopened++
		case token.LeftParen:
			unopened--
		}
		if reached = reached || p.tokens[first].Pos == start; reached && unopened <= 0 {
			break
		}
	}
	files, start := p.source.Files, p.tokens[first].Pos
	if end := files.TokenEnd(p.tokens[e.last].Pos); end > files.TokenEnd(start) {
		return diag.Range{Start: start, End: end}
	}
	return diag.Range{Start: pos} // it is one token, or lies within a macro
}

// start returns the position of the expression's first token, not counting parentheses.
func (e *Expr) start() diag.Pos {
	for len(e.Operands) > 0 && e.Kind != Prefix && e.Kind != NonUniform && e.Kind != List {
		e = &e.Operands[0]
	}
	return e.Pos
}

// A search looks through a tree for the expression at a position.
type search diag.Pos

func firstIn[T any](list []T, find func(*T) *Expr) *Expr {
	for i := range list {
		if found := find(&list[i]); found != nil {
			return found
		}
	}
	return nil
}

func (s search) expr(e *Expr) *Expr {
	switch {
	case e.Kind == NoExpr || e.Kind == BadExpr:
		return nil
	case e.Pos == diag.Pos(s):
		return e
	case e.Type != nil:
		return s.typeSpec(e.Type)
	}
	return firstIn(e.Operands, s.expr)
}

func (s search) argument(a *Argument) *Expr   { return s.expr(&a.Value) }
func (s search) qualifier(q *Qualifier) *Expr { return firstIn(q.Args, s.argument) }
func (s search) declarator(d *Declarator) *Expr {
	return cmp.Or(firstIn(d.Dims, s.expr), s.expr(&d.Init))
}

func (s search) typeSpec(t *TypeSpec) *Expr {
	return cmp.Or(firstIn(t.Args, s.argument), firstIn(t.Members, s.decl), firstIn(t.Dims, s.expr))
}

func (s search) decl(d *Decl) *Expr {
	if d == nil {
		return nil
	}
	return cmp.Or(firstIn(d.Qualifiers, s.qualifier), firstIn(d.Attributes, s.argument), s.typeSpec(&d.Type),
		firstIn(d.Names, s.declarator), firstIn(d.Members, s.decl), s.stmt(d.Body))
}

func (s search) stmt(st *Stmt) *Expr {
	if st == nil {
		return nil
	}
	return cmp.Or(s.expr(&st.Expr), s.decl(st.Decl), firstIn(st.Attributes, s.argument), firstIn(st.Body, s.stmt))
}
