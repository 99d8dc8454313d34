package syntax

import (
	"github.com/goshade/goshade/internal/front/glsl/token"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Definition is a function with a body, found without parsing.
type Definition struct {
	Name       token.Name
	Start, End int  // its tokens, from the result's type to the closing brace
	Live       bool // it is main, or is named outside functions or in a live one
	sameName   int32
}

// Outline finds the functions of a shader, and those that cannot run. The zero value is ready.
type Outline struct {
	Definitions []Definition // in order

	unreached []int32 // by name: one more than the index of its last definition
	work      []int32
}

// Scan outlines the shader that a parser has begun. Where the syntax is wrong, the outline may be too.
func (o *Outline) Scan(p *Parser) {
	o.Definitions, o.unreached = o.Definitions[:0], ir.Zeroed(o.unreached, p.Len())
	o.findDefinitions(p)
	next := 0
	for i := range o.Definitions {
		d := &o.Definitions[i]
		if o.reachAll(p.tokens[next:d.Start]); p.Text(d.Name) == "main" {
			o.reach(d.Name)
		}
		next = d.End
	}
	for o.reachAll(p.tokens[next:]); len(o.work) > 0; {
		d := &o.Definitions[o.work[len(o.work)-1]]
		o.work = o.work[:len(o.work)-1]
		o.reachAll(p.tokens[d.Start:d.End])
	}
}

func (o *Outline) findDefinitions(p *Parser) {
	tokens, start := p.tokens, 0
	for at := 0; at < len(tokens); at++ {
		switch tokens[at].Kind {
		case token.Semicolon:
			start = at + 1
		case token.LeftBrace:
			name := p.definedName(tokens[start:at])
			if at += groupLength(tokens[at:]) - 1; name != 0 {
				o.Definitions = append(o.Definitions, Definition{Name: name, Start: start, End: at + 1, sameName: o.unreached[name]})
				o.unreached[name], start = int32(len(o.Definitions)), at+1
			}
		}
	}
}

var nesting = [256]int8{token.LeftParen: 1, token.RightParen: -1}

// groupLength returns how many tokens it takes to close the brace that is the first, or else how many there are.
func groupLength(tokens []token.Token) int {
	depth := 0
	for i := range tokens {
		if kind := tokens[i].Kind; kind == token.LeftBrace {
			depth++
		} else if kind == token.RightBrace {
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return len(tokens)
}

// definedName returns the function's name if the tokens before a brace end in a parameter list, and else zero.
func (p *Parser) definedName(head []token.Token) token.Name {
	if len(head) == 0 || head[len(head)-1].Kind != token.RightParen {
		return 0
	}
	for at, depth := len(head)-1, 0; at > 0 && head[at].Kind != token.RightBrace; at-- {
		if depth += int(nesting[head[at].Kind]); depth == 0 {
			if name := head[at-1]; name.Kind == token.Ident && !p.word(name.Name).special {
				return name.Name
			}
			break
		}
	}
	return 0
}

func (o *Outline) reachAll(tokens []token.Token) {
	unreached := o.unreached
	for i := range tokens {
		if name := tokens[i].Name; unreached[name] != 0 {
			o.reach(name)
		}
	}
}

func (o *Outline) reach(name token.Name) {
	for at := o.unreached[name]; at != 0; at = o.Definitions[at-1].sameName {
		o.Definitions[at-1].Live, o.work = true, append(o.work, at-1)
	}
	o.unreached[name] = 0
}

// Ahead returns the index of the next token, and how many directives come before it.
func (p *Parser) Ahead() (at, directives int) { return p.at, p.directives }

// NextWithoutBody is Next for a definition whose body is known to be well formed. It leaves that body empty.
func (p *Parser) NextWithoutBody(d *Definition) *Decl {
	p.bodyEnd = d.End
	decl := p.Next()
	p.bodyEnd = 0
	return decl
}
