package preprocess

import (
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/token"
)

// expander is the state of macro expansion, which follows C++: a replacement is read again
// together with what follows it, while its macro is switched off.
type expander struct {
	frames      []frame
	spare       [][]token.Token
	arguments   []argument // of the calls being expanded, innermost last
	spent       int        // tokens, against MaxMacroTokens
	inCondition bool
	hasStrays   bool // an expansion has given a token that the parser must not see
}

// frame is a run of tokens that is being read.
type frame struct {
	tokens []token.Token
	next   int
	macro  *macro // whose replacement they are; nil if they were given to expand
}

// argument is a range in the call's tokens, and the same after expansion.
type argument struct {
	start, end       int
	expanded, finish int
	isExpanded       bool
}

// call is one use of a macro.
type call struct {
	*macro
	index    int // in macroTable.macros
	site     token.Token
	tokens   []token.Token // between its parentheses
	expanded []token.Token
	firstArg int // in expander.arguments
}

func (p *Preprocessor) borrow() []token.Token {
	last := len(p.spare) - 1
	if last < 0 {
		return nil
	}
	buffer := p.spare[last]
	p.spare = p.spare[:last]
	return buffer[:0]
}

func (p *Preprocessor) giveBack(buffer []token.Token) {
	if buffer != nil {
		p.spare = append(p.spare, buffer)
	}
}

// expand appends tokens to out with their macros expanded.
func (p *Preprocessor) expand(out, tokens []token.Token) []token.Token {
	floor := len(p.frames)
	p.frames = append(p.frames, frame{tokens: tokens})
	var inherited uint8 // the spacing of a macro's name goes to whatever comes next
	for f := p.peek(); f != nil && !p.result.Stopped; f = p.peek() {
		if len(out) == cap(out) {
			out = p.makeRoom(out)
		}
		first := len(out)
		if out = p.copyPlain(out, f); len(out) > first {
			out[first].Flags, inherited = out[first].Flags|inherited, 0
			continue
		}
		t := f.tokens[f.next]
		f.next, t.Flags, inherited = f.next+1, t.Flags|inherited, 0
		if t.Kind == token.Ident && p.replace(&t) {
			inherited = t.Flags & spaceBefore
		} else {
			out, p.hasStrays = append(out, t), p.hasStrays || t.Kind >= token.NumKinds
		}
	}
	for len(p.frames) > floor {
		p.popFrame()
	}
	return out
}

// copyPlain moves a frame's tokens to the room in out, as far as one that may be a macro or a stray.
func (p *Preprocessor) copyPlain(out []token.Token, f *frame) []token.Token {
	if p.inCondition {
		return out
	}
	from := f.tokens[f.next:]
	from = from[:min(len(from), cap(out)-len(out))]
	for i := range from {
		if t := &from[i]; t.Kind >= token.NumKinds || t.Kind == token.Ident && !p.isKnownPlain(t.Name) {
			from = from[:i]
			break
		}
	}
	f.next += len(from)
	return append(out, from...)
}

// peek returns the frame that holds the next token, or nil at the end of what expand was given.
func (p *Preprocessor) peek() *frame {
	for {
		switch f := &p.frames[len(p.frames)-1]; {
		case f.next < len(f.tokens):
			return f
		case f.macro == nil:
			return nil
		}
		p.popFrame()
	}
}

func (p *Preprocessor) take() (token.Token, bool) {
	f := p.peek()
	if f == nil {
		return token.Token{}, false
	}
	f.next++
	return f.tokens[f.next-1], true
}

// takeIf reads the next token if it is of that kind.
func (p *Preprocessor) takeIf(kind token.Kind) (token.Token, bool) {
	if f := p.peek(); f == nil || f.tokens[f.next].Kind != kind {
		return token.Token{}, false
	}
	return p.take()
}

func (p *Preprocessor) popFrame() {
	last := len(p.frames) - 1
	if f := &p.frames[last]; f.macro != nil {
		f.macro.active = false
		p.giveBack(f.tokens)
	}
	p.frames = p.frames[:last]
}

// replace starts the expansion of an identifier and returns true, or else leaves in t the token to keep.
func (p *Preprocessor) replace(t *token.Token) bool {
	switch p.meaningOf(t.Name) {
	case noMacro:
		if p.inCondition && p.names.Text(t.Name) == "defined" {
			p.replaceDefined(t)
		}
		return false
	case reserved:
		if value := p.predefined(p.names.Text(t.Name), p.readSoFar()); strings.HasPrefix(value, `"`) {
			t.Kind, t.Name = token.String, p.names.Intern(value[1:len(value)-1])
		} else if value != "" {
			t.Kind, t.Name = token.Number, p.names.Intern(value)
		}
		return false
	}
	if p.markIfActive(t); t.Flags&unexpandable != 0 {
		return false
	}
	index := int(p.meanings[t.Name].meaning - firstMacro)
	c := call{macro: &p.macros[index], index: index, site: *t, firstArg: len(p.arguments)}
	if c.function {
		if _, called := p.takeIf(token.LeftParen); !called {
			return false
		}
	}
	if p.options.Record != nil {
		p.recordUse(t.Name, t.Pos)
	}
	if !c.function || p.readArguments(&c) {
		p.pushReplacement(&c)
	}
	p.arguments = p.arguments[:c.firstArg]
	p.giveBack(c.tokens)
	p.giveBack(c.expanded)
	return true
}

// readSoFar returns the position of the last token that has been read from the source itself. So
// __LINE__ in a macro is the line on which the outermost call ends.
func (p *Preprocessor) readSoFar() diag.Pos {
	source := &p.frames[0]
	return source.tokens[source.next-1].Pos
}

func (p *Preprocessor) markIfActive(t *token.Token) {
	if m := p.macroNamed(t.Name); m != nil && m.active {
		t.Flags |= unexpandable
	}
}

// readArguments reads up to the parenthesis that closes a call.
func (p *Preprocessor) readArguments(c *call) bool {
	c.tokens = p.borrow()
	for depth, start := 0, 0; depth >= 0; {
		t, ok := p.take()
		switch {
		case !ok:
			p.list.Errorf(c.site.Pos, "the arguments of macro '%s' are not closed before the next directive or the end of the input", p.spell(c.site))
			p.arguments = append(p.arguments, argument{start: start, end: len(c.tokens)})
			p.leaveUnexpanded(c, false)
			return false
		case t.Kind == token.Ident && !p.isKnownPlain(t.Name):
			p.markIfActive(&t)
		case t.Kind == token.LeftParen:
			depth++
		case t.Kind == token.RightParen:
			depth--
		}
		if depth < 0 || depth == 0 && t.Kind == token.Comma {
			p.arguments, start = append(p.arguments, argument{start: start, end: len(c.tokens)}), len(c.tokens)
		} else {
			c.tokens = append(c.tokens, t)
		}
	}
	given := len(p.arguments) - c.firstArg
	if given == 1 && len(c.tokens) == 0 && len(c.params) == 0 {
		given = 0
	}
	if given != len(c.params) {
		p.list.Errorf(c.site.Pos, "the macro '%s' takes %s, not %d", p.spell(c.site), diag.Count(len(c.params), "argument"), given)
		p.list.Notef(c.pos, "it is defined here")
		p.leaveUnexpanded(c, true)
		return false
	}
	return p.spend(len(c.tokens), c)
}

// leaveUnexpanded puts a faulty call back, for the parser to take as that of a function.
func (p *Preprocessor) leaveUnexpanded(c *call, closed bool) {
	if p.result.Stopped = p.stopped(); !p.spend(len(c.tokens), c) {
		return
	}
	tokens, separator := append(p.borrow(), c.site), token.LeftParen
	for _, arg := range p.arguments[c.firstArg:] {
		tokens = append(append(tokens, token.Token{Kind: separator, Pos: c.site.Pos}), c.tokens[arg.start:arg.end]...)
		separator = token.Comma
	}
	if closed {
		tokens = append(tokens, token.Token{Kind: token.RightParen, Pos: c.site.Pos})
	}
	c.active, p.result.Miscalled = true, append(p.result.Miscalled, c.name)
	p.frames = append(p.frames, frame{tokens: tokens, macro: c.macro})
}

// spend charges for tokens that an expansion handles, and reports whether it may go on.
func (p *Preprocessor) spend(tokens int, c *call) bool {
	before := p.spent
	switch p.spent += tokens; {
	case p.spent > MaxMacroTokens:
		p.stop(c.site.Pos, "macros expand to more than the limit of %d tokens", MaxMacroTokens)
	case len(p.frames) > MaxNesting:
		p.stop(c.site.Pos, "macros are nested deeper than the limit of %d", MaxNesting)
	case p.spent/stride != before/stride:
		p.checkCancelled()
	}
	return !p.result.Stopped
}

func (p *Preprocessor) pushReplacement(c *call) {
	if !p.spend(1+len(c.body), c) || len(c.body) == 0 {
		return
	}
	if p.capturing {
		p.noteExpansion(c)
	}
	shift := p.files.Expand(c.pos, c.last, c.site.Pos) + c.pos - c.origin
	replacement := p.borrow()
	if c.substitute {
		replacement = p.substitute(replacement, c, shift)
	} else {
		replacement = append(replacement, c.body...)
		for i := range replacement {
			replacement[i].Pos += shift
		}
	}
	c.active = true
	p.frames = append(p.frames, frame{tokens: replacement, macro: c.macro})
}

// substitute appends a macro's body with the arguments in place, and pastes.
func (p *Preprocessor) substitute(out []token.Token, c *call, shift diag.Pos) []token.Token {
	leftIsEmpty := false
	for _, t := range c.body {
		t.Pos += shift
		start := len(out)
		switch t.Kind {
		case parameter:
			tokens := p.argument(c, t)
			if !p.spend(len(tokens), c) {
				return out
			}
			out = append(out, tokens...)
		case quoted:
			out = append(out, token.Token{Kind: token.String, Name: p.quote(p.argument(c, t), c), Pos: t.Pos})
		default:
			out = append(out, t)
		}
		pasting, empty := t.Flags&pasteBefore != 0, len(out) == start
		if !empty {
			out[start].Flags = out[start].Flags&unexpandable | t.Flags&spaceBefore
			if pasting && !leftIsEmpty && p.paste(&out[start-1], out[start], t.Pos, c) {
				out = append(out[:start], out[start+1:]...)
			}
		}
		leftIsEmpty = empty && (leftIsEmpty || !pasting)
	}
	return out
}

// argument returns what stands for a parameter: beside ## as it was written, and otherwise expanded.
// Unlike C++, glslc expands it after # too.
func (p *Preprocessor) argument(c *call, param token.Token) []token.Token {
	index := c.firstArg + int(param.Name)
	arg := p.arguments[index]
	if param.Flags&(pasteBefore|pasteAfter) != 0 {
		return c.tokens[arg.start:arg.end]
	}
	if !arg.isExpanded {
		if c.expanded == nil {
			c.expanded = p.borrow()
		}
		arg.expanded = len(c.expanded)
		c.expanded = p.expand(c.expanded, c.tokens[arg.start:arg.end])
		arg.finish, arg.isExpanded = len(c.expanded), true
		p.arguments[index] = arg
	}
	return c.expanded[arg.expanded:arg.finish]
}

// bytesPerToken is the rate at which the text that # and ## make counts against MaxMacroTokens.
const bytesPerToken = 8

// paste joins right to left, if they make one token.
func (p *Preprocessor) paste(left *token.Token, right token.Token, pos diag.Pos, c *call) bool {
	if p.strictES() {
		p.list.Errorf(pos, "GLSL ES has no ## operator")
	}
	text := []byte(p.spell(*left) + p.spell(right) + padding)
	kind, end := stray, 0
	switch class := classes[text[0]]; {
	case class == letter:
		kind, end = token.Ident, wordEnd(text, 0)
	case class == digit || text[0] == '.' && classes[text[1]] == digit:
		kind, end = token.Number, numberEnd(text, 0)
	case class == operator:
		kind, end = punctuator(text, 0)
	}
	if end != len(text)-len(padding) {
		p.pedantic(pos, "pasting '%s' and '%s' does not give one token", p.spell(*left), p.spell(right))
		return false
	}
	*left = token.Token{Kind: kind, Flags: left.Flags & spaceBefore, Pos: pos}
	if kind == token.Ident || kind == token.Number {
		left.Name = p.names.InternBytes(text[:end])
	}
	p.spend(end/bytesPerToken, c)
	return true
}

// quote returns the text of the string that # makes of an argument.
func (p *Preprocessor) quote(tokens []token.Token, c *call) token.Name {
	var text []byte
	for i, t := range tokens {
		if i > 0 && t.Flags&spaceBefore != 0 {
			text = append(text, ' ')
		}
		spelt := p.spell(t)
		if !p.spend(1+len(spelt)/bytesPerToken, c) {
			break
		}
		for _, b := range []byte(spelt) {
			if b == '"' || b == '\\' {
				text = append(text, '\\')
			}
			text = append(text, b)
		}
	}
	return p.names.InternBytes(text)
}
