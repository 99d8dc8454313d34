package syntax

import (
	"bytes"
	"fmt"
	"math"

	"github.com/goshade/goshade/internal/base/arena"
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/builtin"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/preprocess"
	"github.com/goshade/goshade/internal/front/glsl/token"
)

// The limits that keep every recursive walk of a tree within its stack.
const (
	// MaxNesting bounds statements, parentheses, initializers and structs inside each other.
	MaxNesting = 1000
	// MaxHeight bounds an expression's tree, and so the length of a chain such as a+b+c.
	MaxHeight = 20000
)

// Parser parses one shader after another. The zero value is ready for Begin.
//
// After a syntax error it sees only the end of the input, so that every rule returns
// with what it has. A statement or a declaration then recovers, and parsing goes on.
type Parser struct {
	Vocabulary

	source  *preprocess.Result
	list    *diag.List
	tokens  []token.Token
	dialect dialect.Dialect

	current *Decl // what Next last returned

	tok token.Token
	meaning
	at            int // index of tok
	directives    int // how many are behind
	nextDirective int // index of the token after the next one
	bodyEnd       int // where to go in place of parsing a function's body, or zero
	depth         int
	failed        bool
	stopped       bool // a limit was passed, and nothing more is parsed
	cutOff        bool // the input ended too soon, so there is nothing to recover
	excused       map[token.Name]bool

	exprs       arena.Arena[Expr]
	stmts       arena.Arena[Stmt]
	decls       arena.Arena[Decl]
	declarators arena.Arena[Declarator]
	qualifiers  arena.Arena[Qualifier]
	arguments   arena.Arena[Argument]
	types       arena.Arena[TypeSpec]
}

// Begin starts on a shader.
func (p *Parser) Begin(source *preprocess.Result, list *diag.List) {
	p.attach(source.Names)
	p.source, p.tokens, p.list = source, source.Tokens, list
	p.setDialect(source.Dialect)
	p.directives, p.nextDirective, p.depth, p.failed, p.stopped = 0, 0, 0, false, false
	p.excused, p.current, p.cutOff = nil, nil, false
	for _, name := range source.Miscalled {
		p.excuse(name)
	}
	p.seek(0)
}

// Next returns the next top-level declaration, or nil at the end. The one before it becomes invalid.
func (p *Parser) Next() *Decl {
	if p.current = nil; p.tok.Kind == token.EOF || p.list.Full() {
		return nil
	}
	p.exprs.Reset()
	p.stmts.Reset()
	p.decls.Reset()
	p.declarators.Reset()
	p.qualifiers.Reset()
	p.arguments.Reset()
	p.types.Reset()
	start := p.at
	decl := p.decls.New()
	if p.declaration(decl, true); p.failed {
		p.recover(start)
	}
	if !p.stopped {
		p.current = decl
	}
	return p.current
}

func (p *Parser) advance() {
	if p.tok.Kind != token.EOF {
		p.seek(p.at + 1)
	}
}

func (p *Parser) seek(at int) {
	tok := &p.tokens[at]
	m := &p.meanings[tok.Name] // for any token, since a branch on its kind would often be mispredicted
	if p.at, p.tok, p.meaning = at, *tok, m.meaning; at >= p.nextDirective || !m.settled || tok.Kind == token.String {
		p.settle()
	}
}

// settle is the slow path of seek.
func (p *Parser) settle() {
	if p.at >= p.nextDirective {
		p.passDirectives()
	}
	switch p.meaning = (meaning{}); p.tok.Kind {
	case token.Ident:
		p.interpret()
	case token.Number:
		p.meanings[p.tok.Name].settled = true
	}
}

func (p *Parser) setDialect(d dialect.Dialect) {
	if d != p.dialect {
		p.dialect = d
		p.changeDialect()
	}
}

// interpret finds what the current word means in this dialect.
func (p *Parser) interpret() {
	w := p.word(p.tok.Name)
	switch p.meaning = w.meaningIn(&p.dialect); {
	case !w.special:
		p.meanings[p.tok.Name].settled = true
	case p.reserved:
		p.joinUnsignedInt()
	case p.dialect.Version == 110 && (w.keyword == KeywordPrecision || w.keyword.isPrecision()):
		if !p.precedesAsKeyword(w.keyword) {
			p.meaning = meaning{}
		}
	case !p.meanings[p.tok.Name].settled:
		p.meanings[p.tok.Name], p.changing = settledMeaning{p.meaning, true}, append(p.changing, p.tok.Name)
	}
}

// precedesAsKeyword reports whether the next word is one that follows a keyword about precision.
// Relaxed rules lend those keywords to a version in which they are names.
func (p *Parser) precedesAsKeyword(k Keyword) bool {
	if p.peek(1).Kind != token.Ident {
		return false
	}
	next := p.word(p.peek(1).Name)
	return next.special && next.keyword.isPrecision() == (k == KeywordPrecision)
}

// builtinType returns the type that the current word names, which must be a TypeName.
func (p *Parser) builtinType() *builtin.TypeName {
	return p.word(p.tok.Name).entry.TypeNames[p.typeName]
}

// joinUnsignedInt reads "unsigned int", which is how GL_EXT_gpu_shader4 spells uint.
func (p *Parser) joinUnsignedInt() {
	if next := p.peek(1); p.dialect.Enabled.Has(dialect.EXT_gpu_shader4) &&
		p.Text(p.tok.Name) == "unsigned" && next.Kind == token.Ident && p.Text(next.Name) == "int" {
		p.at, p.tok.Name, p.meaning = p.at+1, p.Intern("uint"), meaning{keyword: TypeName}
	}
}

func (p *Parser) passDirectives() {
	for _, d := range p.source.Directives[p.directives:] {
		if d.Before > p.at {
			p.nextDirective = d.Before
			return
		}
		if p.directives++; d.Pragma == nil {
			changed := p.dialect
			changed.Enabled = d.Enabled
			p.setDialect(changed)
		}
	}
	p.nextDirective = math.MaxInt
}

// peek returns the token n places ahead.
func (p *Parser) peek(n int) token.Token { return p.tokens[min(p.at+n, len(p.tokens)-1)] }

func (p *Parser) accept(kind token.Kind) bool {
	if p.tok.Kind != kind {
		return false
	}
	p.seek(p.at + 1)
	return true
}

func (p *Parser) expect(kind token.Kind) {
	if !p.accept(kind) {
		p.expected("'" + kind.String() + "'")
	}
}

// takeKeyword consumes a keyword, and reports it if this dialect only reserves it.
func (p *Parser) takeKeyword() {
	if p.reserved && !p.Excused(p.tok.Name) {
		p.reportUnavailable()
	}
	p.advance()
}

func (p *Parser) reportUnavailable() {
	p.excuse(p.tok.Name)
	if need := p.KeywordNeed(p.tok.Name); need != nil {
		p.list.Errorf(p.tok.Pos, "'%s' %s", p.Text(p.tok.Name), p.dialect.Explain(need))
		p.source.OfferExtension(p.list, &p.dialect, need)
	} else {
		p.list.Errorf(p.tok.Pos, "'%s' is a reserved word", p.Text(p.tok.Name))
	}
}

func (p *Parser) atName() bool { return p.tok.Kind == token.Ident && p.keyword == NoKeyword }

// name consumes an identifier.
func (p *Parser) name(what string) token.Name {
	name := p.tok.Name
	switch {
	case p.reserved && p.Excused(name):
	case p.reserved:
		p.list.Errorf(p.tok.Pos, "'%s' is a reserved word", p.Text(name))
		p.excuse(name)
	case !p.atName():
		p.expected(what)
		return 0
	}
	p.advance()
	return name
}

// semicolon ends a statement. One missing at the end of a line is reported there, and supplied.
func (p *Parser) semicolon(after string) {
	if p.accept(token.Semicolon) || p.failed {
		return
	}
	last, files := p.tokens[p.at-1], p.source.Files
	if p.tok.Kind == token.RightBrace || files.Locate(last.Pos).Line != files.Locate(p.tok.Pos).Line {
		p.list.Errorf(last.Pos, "expected ';' after %s", after)
		if end := files.TokenEnd(last.Pos); end > last.Pos && !endsArgument(files, end) { // not so if a macro supplied the token
			p.list.Offer(diag.Fix{Title: "Add ';'", Range: diag.Range{Start: end, End: end}, Text: ";"})
		}
		return
	}
	p.expected("';' after " + after)
}

// endsArgument reports whether the text at a position goes on with what ends a macro's argument.
func endsArgument(files *diag.Files, pos diag.Pos) bool {
	f := files.FileAt(pos - 1)
	rest := bytes.TrimSpace(f.Text[pos-f.Base:])
	return len(rest) > 0 && (rest[0] == ',' || rest[0] == ')')
}

func (p *Parser) expected(what string) {
	if !p.failed {
		p.fail(fmt.Sprintf("expected %s, found %s", what, p.describe()))
	}
}

func (p *Parser) describe() string {
	switch {
	case p.tok.Kind == token.EOF:
		return "the end of the file"
	case p.tok.Kind == token.String:
		return "a string"
	case p.keyword != NoKeyword:
		return "the keyword '" + p.Text(p.tok.Name) + "'"
	case p.tok.Kind == token.Ident || p.tok.Kind == token.Number:
		return fmt.Sprintf("'%.64s'", p.Text(p.tok.Name))
	}
	return "'" + p.tok.Kind.String() + "'"
}

func (p *Parser) fail(text string) {
	if !p.failed {
		p.list.Errorf(p.tok.Pos, "%s", text)
		p.stopped, p.cutOff = p.stopped || p.list.Full(), p.tok.Kind == token.EOF
	}
	p.failed, p.tok.Kind, p.meaning = true, token.EOF, meaning{}
}

// stop ends all parsing, because a limit was passed.
func (p *Parser) stop(what string, limit int) {
	p.fail(fmt.Sprintf("%s more than %d levels deep", what, limit))
	p.stopped = true
}

// enter goes one level deeper, and reports whether that is allowed. Call leave in either case.
func (p *Parser) enter() bool {
	if p.depth++; p.depth > MaxNesting {
		p.stop("this is nested", MaxNesting)
	}
	return !p.failed
}

func (p *Parser) leave() { p.depth-- }
