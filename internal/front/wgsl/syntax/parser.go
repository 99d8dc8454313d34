package syntax

import (
	"strings"

	"github.com/goshade/goshade/internal/base/arena"
	"github.com/goshade/goshade/internal/base/diag"
)

// Limits on nesting, which keep the recursion of every later step in bounds.
const (
	MaxStatementDepth  = 1000   // blocks, and arms of else if; SPIR-V allows 1023
	MaxExpressionDepth = 512    // parentheses, brackets, calls and unary operators
	MaxChain           = 20_000 // operators and accesses applied one upon another
)

// Parser reads one source after another, and keeps its memory. The zero value is ready.
type Parser struct {
	tree     Tree
	messages *diag.List
	scanner  scanner
	scopes   scopes

	current *token
	lastEnd diag.Pos // of the token before it
	next    int      // its index
	tok     Token    // its kind; after an error, tEnd until the parser resumes
	// failed is set from a syntax error until the end of the statement or declaration.
	failed   bool
	damaged  bool // it has been set in this module-scope declaration
	lastFail int  // the token at which it was last set

	statementDepth, expressionDepth int
	height                          int // of the expression that was read last
}

// Parse reads a file. The tree is valid until the next call.
func (p *Parser) Parse(file *diag.File, messages *diag.List) *Tree {
	t := &p.tree
	t.base = file.Base
	t.Decls, t.Ordered, t.Unread = t.Decls[:0], t.Ordered[:0], t.Unread[:0]
	t.names.reset()
	p.scanner.tree, p.scanner.messages = t, messages
	p.scanner.scan(file.Text)
	file.Share(t.text)

	t.Nodes = append(arena.Reserve(t.Nodes[:0], len(p.scanner.tokens)*3/4), Node{})
	p.scopes.reset(t, messages)
	p.moveTo(0)
	p.messages, p.tok, p.failed, p.lastFail = messages, p.current.kind, false, -1
	p.module()
	p.scopes.bindGlobals()
	return t
}

func (p *Parser) moveTo(index int) {
	p.next, p.current, p.lastEnd = index, &p.scanner.tokens[index], p.scanner.tokens[max(index-1, 0)].end
}

func (p *Parser) currentRange() diag.Range {
	return diag.Range{Start: p.current.start, End: p.current.end}
}

// peek returns the kind of the token after the current one.
func (p *Parser) peek() Token { return p.scanner.tokens[min(p.next+1, len(p.scanner.tokens)-1)].kind }

func (p *Parser) advance() {
	if p.tok != tEnd {
		p.next++
		t := &p.scanner.tokens[p.next]
		p.lastEnd, p.current, p.tok = p.current.end, t, t.kind
	}
}

func (p *Parser) accept(kind Token) bool {
	if p.tok != kind {
		return false
	}
	p.advance()
	return true
}

func (p *Parser) expect(kind Token) {
	if !p.accept(kind) {
		p.expected("'" + kind.String() + "'")
	}
}

// startsLine reports whether the current token is the first on its line.
func (p *Parser) startsLine() bool {
	return p.next == 0 || strings.ContainsAny(p.tree.between(p.lastEnd, p.current.start), "\n\r")
}

// semicolon ends a statement. One that is missing at the end of a line loses nothing else.
func (p *Parser) semicolon() {
	switch {
	case p.accept(tSemicolon) || p.failed:
	case p.tok != tInvalid && (p.startsLine() || p.tok == tCloseBrace):
		end := p.lastEnd
		p.messages.ErrorAt(diag.Range{Start: end, End: end + 1}, "expected ';'")
		p.messages.Offer(diag.Fix{Title: "Insert ';'", Range: diag.Range{Start: end, End: end}, Text: ";"})
	default:
		p.expected("';'")
	}
}

func (p *Parser) expected(what string) {
	switch t := p.current; {
	case p.failed:
	case t.kind == tEnd:
		p.fail("expected %s, found the end of the file", what)
	default:
		p.fail("expected %s, found '%s'", what, p.tree.between(t.start, t.end))
	}
}

// fail reports an error at the current token, and hides the input until resume.
func (p *Parser) fail(format string, args ...any) {
	if p.failed {
		return
	}
	// The scanner has reported an invalid token, and an error at the end of the file is met at each level.
	if p.tok != tInvalid && p.next != p.lastFail && (p.tok != tEnd || p.lastFail < p.next-1) {
		p.messages.ErrorAt(p.currentRange(), format, args...)
	}
	p.failed, p.damaged, p.tok, p.lastFail = true, true, tEnd, p.next
}

// abandon reports input past a limit, and skips the rest of the file.
func (p *Parser) abandon(format string, args ...any) {
	p.fail(format, args...)
	p.moveTo(len(p.scanner.tokens) - 1)
	p.lastFail = p.next
}

// failQuietly is fail for what is most likely a result of an earlier error.
func (p *Parser) failQuietly() {
	p.lastFail = p.next
	p.fail("")
}

// giveUp marks what was read since a token, and could not be made sense of.
func (p *Parser) giveUp(id ID, start int) {
	if id != 0 && p.tree.Node(id).Flags&Damaged == 0 {
		p.tree.Node(id).Flags |= Broken
	}
	p.tree.Unread = append(p.tree.Unread, diag.Range{Start: p.scanner.tokens[start].start, End: p.current.start})
	for _, t := range p.scanner.tokens[start:p.next] {
		if t.kind == tName {
			p.tree.names.words[t.name].unread = true
		}
	}
}

func (p *Parser) resume() {
	if p.failed, p.tok = false, p.current.kind; p.messages.Full() {
		p.abandon("too many errors")
	}
}

// open adds a node that starts at the current token.
func (p *Parser) open(kind Kind) ID { return p.openAt(kind, p.current.start) }

func (p *Parser) openAt(kind Kind, start diag.Pos) ID {
	id, n := p.tree.add()
	n.Kind, n.Start, n.Pos = kind, start, start
	return id
}

// leaf adds a node that is the current token, and moves past that.
func (p *Parser) leaf(kind Kind) (ID, *Node) {
	t := p.current
	id, n := p.tree.add()
	n.Kind, n.Name, n.Start, n.Pos, n.End = kind, t.name, t.start, t.start, t.end
	p.advance()
	return id, n
}

// close ends a node with the token before the current one, and gives it its children.
func (p *Parser) close(id, a, b, c ID) ID {
	p.finish(&p.tree.Nodes[id], a, b, c)
	return id
}

func (p *Parser) finish(n *Node, a, b, c ID) {
	if n.End, n.A, n.B, n.C = max(p.lastEnd, n.Start), a, b, c; p.failed {
		n.Flags |= Broken
	}
}

// name reads the name of a node.
func (p *Parser) name(id ID, what string) {
	if p.tok == tName || p.refuseName(what) {
		p.takeName(id)
	}
}

// refuseName reports a token that is no name, and whether it can be taken for one.
func (p *Parser) refuseName(what string) bool {
	switch text := p.tree.Spelling(p.current.name); {
	case p.tok >= tAlias:
		p.fail("expected %s, but '%s' is a keyword", what, text)
	case p.tok != tReserved:
		p.expected(what)
	case text[0] == '_':
		p.messages.ErrorAt(p.currentRange(), "a name cannot start with two underscores")
	default:
		p.messages.ErrorAt(p.currentRange(), "'%s' is a reserved word", text)
	}
	return !p.failed
}

func (p *Parser) takeName(id ID) {
	n := p.tree.Node(id)
	n.Name, n.Pos = p.current.name, p.current.start
	p.advance()
}

// list links nodes as they are read.
type list struct{ first, last ID }

func (p *Parser) link(l *list, id ID) {
	switch {
	case id == 0:
		return
	case l.first == 0:
		l.first = id
	default:
		p.tree.Nodes[l.last].Next = id
	}
	l.last = id
}

// separated reads items between commas, perhaps with one more at the end, and the closing token.
func (p *Parser) separated(closer Token, item func(*Parser) ID) ID {
	var items list
	height := 0
	for p.tok != closer && !p.failed {
		p.link(&items, item(p))
		if height = max(height, p.height); !p.accept(tComma) {
			break
		}
	}
	if p.height = height; !p.accept(closer) {
		p.expected("',' or '" + closer.String() + "'")
	}
	return items.first
}
