package preprocess

import (
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/token"
)

// conditional is an open #if, #ifdef or #ifndef.
type conditional struct {
	pos     diag.Pos
	decided bool // a group has been taken, or none can be
	sawElse bool
}

func (p *Preprocessor) openConditional(pos diag.Pos, decided bool) {
	if len(p.conditionals) >= MaxNesting {
		p.stop(pos, "conditionals are nested deeper than the limit of %d", MaxNesting)
	}
	p.conditionals = append(p.conditionals, conditional{pos: pos, decided: decided})
	p.deepest = max(p.deepest, len(p.conditionals))
}

func (p *Preprocessor) startConditional(pos diag.Pos, holds bool) {
	if p.openConditional(pos, holds); !holds {
		p.skipGroups()
	}
}

// continueConditional obeys #elif, #else or #endif, and reports whether the text after it counts,
// supposing that the text around the conditional does.
func (p *Preprocessor) continueConditional(name string, pos diag.Pos) bool {
	last := len(p.conditionals) - 1
	if last < p.in.outerConditionals {
		p.list.Errorf(pos, "#%s without #if", name)
		p.skipLine()
		return true
	}
	c := &p.conditionals[last]
	if c.sawElse && name != "endif" {
		p.list.Errorf(pos, "#%s after #else", name)
	}
	taken := !c.decided
	switch {
	case name == "endif":
		p.endDirective(name)
		p.conditionals = p.conditionals[:last]
		return true
	case name == "else":
		p.endDirective(name)
		c.sawElse = true
	case taken:
		taken = p.condition("elif", pos)
	default:
		p.skipLine()
	}
	c.decided = c.decided || taken
	return taken
}

// skipGroups skips to the group of the innermost conditional that counts, or to its end.
// It looks only at the names of conditional directives.
func (p *Preprocessor) skipGroups() {
	if p.options.Record != nil {
		defer p.recordInactive(p.in.pos())
	}
	for depth := len(p.conditionals); !p.stopped(); {
		if p.skipToDirective(); !p.in.startDirective() {
			return
		}
		switch word, pos := p.word(); string(word) {
		case "if", "ifdef", "ifndef":
			p.openConditional(pos, true)
		case "elif", "else", "endif":
			if outermost := len(p.conditionals) == depth; p.continueConditional(string(word), pos) && outermost {
				return
			}
		}
	}
}

// namesMacro reads the rest of an #ifdef or #ifndef line.
func (p *Preprocessor) namesMacro(directive string) bool {
	word, pos := p.word()
	if len(word) == 0 || classes[word[0]] != letter {
		p.list.Errorf(pos, "#%s needs the name of a macro", directive)
		p.skipLine()
		return false
	}
	p.endDirective(directive)
	name := p.names.InternBytes(word)
	if p.options.Record != nil {
		p.recordUse(name, pos)
	}
	return p.isDefined(name)
}

// replaceDefined turns the operator "defined" and its operand into a number, or into a stray if they are malformed.
func (p *Preprocessor) replaceDefined(t *token.Token) {
	_, parenthesized := p.takeIf(token.LeftParen)
	operand, ok := p.takeIf(token.Ident)
	if ok && parenthesized {
		_, ok = p.takeIf(token.RightParen)
	}
	if p.options.Record != nil && ok {
		p.recordUse(operand.Name, operand.Pos)
	}
	switch {
	case !ok:
		t.Kind = stray
	case p.isDefined(operand.Name):
		t.Kind, t.Name = token.Number, p.names.Intern("1")
	default:
		t.Kind, t.Name = token.Number, p.names.Intern("0")
	}
}

// condition reads the rest of an #if or #elif line.
func (p *Preprocessor) condition(directive string, pos diag.Pos) bool {
	p.inCondition = true
	e := p.startExpression(pos)
	p.inCondition = false
	value := e.binary(1, true)
	return e.finish(directive) && value != 0
}

// evaluator works out a directive's expression, in 64 bits as C++ does.
type evaluator struct {
	*Preprocessor
	buffer, tokens []token.Token
	lineEnd        diag.Pos
	nesting        int
	failed         bool
}

func (p *Preprocessor) startExpression(pos diag.Pos) evaluator {
	line := p.scanLine()
	if len(line) > 0 {
		pos = line[len(line)-1].Pos
	}
	tokens := p.expand(p.borrow(), line)
	return evaluator{Preprocessor: p, buffer: tokens, tokens: tokens, lineEnd: pos, failed: p.result.Stopped}
}

// finish reports whether the whole line was a good expression.
func (e *evaluator) finish(directive string) bool {
	if len(e.tokens) > 0 {
		e.fail(e.tokens[0].Pos, "unexpected '%s' in #%s", e.spell(e.tokens[0]), directive)
	}
	e.giveBack(e.buffer)
	return !e.failed
}

func (e *evaluator) fail(pos diag.Pos, format string, args ...any) {
	if !e.failed {
		e.list.Errorf(pos, format, args...)
	}
	e.failed, e.tokens = true, nil
}

var precedences = [quoted + 1]uint8{
	token.LogicalOr: 1, token.LogicalAnd: 2, token.Or: 3, token.Xor: 4, token.And: 5,
	token.Equal: 6, token.NotEqual: 6, token.Less: 7, token.Greater: 7, token.LessEqual: 7, token.GreaterEqual: 7,
	token.Shl: 8, token.Shr: 8, token.Add: 9, token.Sub: 9, token.Mul: 10, token.Div: 10, token.Rem: 10,
}

// binary reads operators of at least that precedence. What is not live is read but cannot fail for its value.
func (e *evaluator) binary(least uint8, live bool) int64 {
	left := e.unary(live)
	for len(e.tokens) > 0 && precedences[e.tokens[0].Kind] >= least {
		op := e.tokens[0]
		e.tokens = e.tokens[1:]
		settled := op.Kind == token.LogicalAnd && left == 0 || op.Kind == token.LogicalOr && left != 0
		right := e.binary(precedences[op.Kind]+1, live && !settled)
		switch {
		case right != 0 || op.Kind != token.Div && op.Kind != token.Rem:
			left = apply(op.Kind, left, right)
		case live:
			e.fail(op.Pos, "division by zero in a directive")
		}
	}
	return left
}

func apply(op token.Kind, a, b int64) int64 {
	switch op {
	case token.Add:
		return a + b
	case token.Sub:
		return a - b
	case token.Mul:
		return a * b
	case token.Div:
		return a / b
	case token.Rem:
		return a % b
	case token.Shl:
		return a << uint64(b)
	case token.Shr:
		return a >> uint64(b)
	case token.And:
		return a & b
	case token.Or:
		return a | b
	case token.Xor:
		return a ^ b
	}
	return truth(compare(op, a, b))
}

func compare(op token.Kind, a, b int64) bool {
	switch op {
	case token.LogicalOr:
		return a != 0 || b != 0
	case token.LogicalAnd:
		return a != 0 && b != 0
	case token.Equal:
		return a == b
	case token.NotEqual:
		return a != b
	case token.Less:
		return a < b
	case token.Greater:
		return a > b
	case token.LessEqual:
		return a <= b
	}
	return a >= b
}

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

func (e *evaluator) unary(live bool) int64 {
	if len(e.tokens) == 0 {
		e.fail(e.lineEnd, "the directive ends where an expression is expected")
		return 0
	}
	t := e.tokens[0]
	e.tokens = e.tokens[1:]
	e.nesting++
	defer func() { e.nesting-- }()
	if e.nesting > MaxNesting {
		e.fail(t.Pos, "the expression is nested deeper than the limit of %d", MaxNesting)
	}
	switch t.Kind {
	case token.Add:
		return e.unary(live)
	case token.Sub:
		return -e.unary(live)
	case token.Tilde:
		return ^e.unary(live)
	case token.Not:
		return truth(e.unary(live) == 0)
	case token.LeftParen:
		return e.parenthesized(t.Pos, live)
	}
	return e.operand(t, live)
}

func (e *evaluator) parenthesized(open diag.Pos, live bool) int64 {
	value := e.binary(1, live)
	if len(e.tokens) == 0 || e.tokens[0].Kind != token.RightParen {
		e.fail(posOr(e.tokens, open), "expected ) in the directive")
		return 0
	}
	e.tokens = e.tokens[1:]
	return value
}

func (e *evaluator) operand(t token.Token, live bool) int64 {
	switch text := e.spell(t); {
	case t.Kind == token.Number:
		value, ok := parseInteger(text)
		if !ok {
			e.fail(t.Pos, "a directive takes only integers, and %s is not one that fits 64 bits", text)
		}
		return value
	case text == "defined":
		e.fail(t.Pos, "'defined' needs the name of a macro, alone or in parentheses")
	case t.Kind != token.Ident:
		e.fail(t.Pos, "expected an expression, not '%s'", text)
	case live && e.strictES():
		e.fail(t.Pos, "'%s' is not a defined macro, and GLSL ES does not take that as 0", text)
	}
	return 0
}

func parseInteger(text string) (int64, bool) {
	digits, base := strings.TrimRight(text, "uUlL"), 10
	if len(digits) > 1 && digits[0] == '0' {
		digits, base = digits[1:], 8
		if digits[0] == 'x' || digits[0] == 'X' {
			digits, base = digits[1:], 16
		}
	}
	value, err := strconv.ParseUint(digits, base, 64)
	return int64(value), err == nil
}
