package preprocess

import (
	"slices"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/base/arena"
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/token"
)

// meaning is what a name is to the preprocessor.
type meaning uint32

const (
	noMacro    meaning = iota
	reserved           // it may be predefined, depending on the dialect
	firstMacro         // and upwards: an index in macroTable.macros
)

type macro struct {
	name       token.Name
	pos, last  diag.Pos // of its name and of its last token
	origin     diag.Pos // what pos was when its body was scanned, perhaps in an earlier run
	params     []token.Name
	body       []token.Token
	function   bool // it takes arguments, perhaps none
	substitute bool // its body has parameters or ##
	active     bool // it is being expanded
	detached   bool // its body and parameters are the cache's, and never change
}

type binding struct {
	meaning meaning
	noted   bool // as read by the segment that is being captured
}

type macroTable struct {
	meanings []binding // by name; filled as names appear, so that a predefined macro costs nothing until then
	macros   []macro
	bodies   []token.Token // storage for the macros
	params   []token.Name
	changed  []token.Name
	paramOf  []uint32 // by name: one more than its index among the parameters being defined
}

func (p *Preprocessor) meaningOf(name token.Name) meaning {
	if int(name) >= len(p.meanings) || p.meanings[name].noted != p.capturing {
		p.meet(name)
	}
	return p.meanings[name].meaning
}

// isKnownPlain is a quick test for meaningOf giving noMacro. It may fail the first time for a name.
func (p *Preprocessor) isKnownPlain(name token.Name) bool {
	return int(name) < len(p.meanings) && p.meanings[name] == binding{noMacro, p.capturing}
}

// meet is the slow path of meaningOf: the name is new to the table, or to the segment being captured.
func (p *Preprocessor) meet(name token.Name) {
	if int(name) >= len(p.meanings) {
		p.learnNames()
	}
	if p.capturing {
		p.noteRead(name)
	}
}

// macroNamed returns nil for a name that no #define has given a meaning.
func (p *Preprocessor) macroNamed(name token.Name) *macro {
	if m := p.meaningOf(name); m >= firstMacro {
		return &p.macros[m-firstMacro]
	}
	return nil
}

func (p *Preprocessor) learnNames() {
	p.meanings = arena.Reserve(p.meanings, p.names.Len()-len(p.meanings))
	for name := len(p.meanings); name < p.names.Len(); name++ {
		p.meanings = append(p.meanings, binding{meaning: initialMeaning(p.names.Text(token.Name(name)))})
	}
}

func initialMeaning(name string) meaning {
	if strings.HasPrefix(name, "GL_") || name == "VULKAN" || isStandardMacro(name) {
		return reserved
	}
	return noMacro
}

func isStandardMacro(name string) bool {
	return name == "__LINE__" || name == "__FILE__" || name == "__VERSION__"
}

func (p *Preprocessor) forgetMacros(namesAreStale bool) {
	if namesAreStale {
		p.macroTable = macroTable{}
	}
	for _, name := range p.changed {
		p.meanings[name].meaning = initialMeaning(p.names.Text(name))
	}
	p.macros, p.bodies, p.params, p.changed = p.macros[:0], p.bodies[:0], p.params[:0], p.changed[:0]
}

func (p *Preprocessor) setMeaning(name token.Name, m meaning) {
	p.meaningOf(name)
	p.meanings[name].meaning, p.changed = m, append(p.changed, name)
}

func (p *Preprocessor) isDefined(name token.Name) bool {
	m := p.meaningOf(name)
	return m >= firstMacro || m == reserved && p.predefined(p.names.Text(name), 0) != ""
}

// predefined returns the spelling of a predefined macro's value, or "" if this dialect lacks the macro.
func (p *Preprocessor) predefined(name string, pos diag.Pos) string {
	d := &p.result.Dialect
	desktop := d.Profile != dialect.ES
	value := "1"
	var defined bool
	switch name {
	case "__LINE__":
		return strconv.Itoa(p.files.Locate(pos).Line)
	case "__FILE__":
		return p.in.fileMacro
	case "__VERSION__":
		return strconv.Itoa(int(d.Version))
	case "VULKAN":
		value, defined = "100", d.Rules == dialect.Vulkan || d.Rules == dialect.Relaxed
	case "GL_SPIRV":
		value, defined = "100", d.Rules == dialect.OpenGLSPIRV
	case "GL_ES":
		defined = !desktop
	case "GL_es_profile":
		defined = !desktop && p.plainGL() && d.Version >= 300
	case "GL_core_profile":
		defined = desktop && d.Version >= 150
	case "GL_compatibility_profile":
		defined = d.Profile == dialect.Compatibility && d.Version >= 150
	case "GL_FRAGMENT_PRECISION_HIGH":
		defined = !desktop || d.Version >= 130
	case dialect.StageMacro(d.Stage):
		defined = desktop && !p.plainGL()
	default:
		defined = d.Advertises(dialect.FindExtension(name))
	}
	if !defined {
		return ""
	}
	return value
}

// macroName returns the name that a #define or #undef line starts with, if that may be changed.
func (p *Preprocessor) macroName(directive string, line []token.Token, pos diag.Pos) (token.Name, bool) {
	if len(line) == 0 || line[0].Kind != token.Ident {
		p.list.Errorf(posOr(line, pos), "#%s needs the name of a macro", directive)
		return 0, false
	}
	switch name, pos := p.spell(line[0]), line[0].Pos; {
	case name == "defined":
		p.list.Errorf(pos, "'defined' cannot be the name of a macro")
		return 0, false
	case p.enabled.Has(dialect.EXT_spirv_intrinsics): // whose headers stand in for the compiler's own
	case strings.HasPrefix(name, "GL_"):
		p.pedantic(pos, "cannot #%s '%s': names that start with GL_ are reserved", directive, name)
	case isStandardMacro(name) && (p.strictES() || p.plainGL()):
		p.list.Errorf(pos, "cannot #%s the predefined macro '%s'", directive, name)
	case strings.Contains(name, "__") && !p.relaxed():
		p.list.Warnf(pos, "'%s': names with two underscores in a row are reserved", name)
	}
	return line[0].Name, true
}

// posOr returns the position of the first token, or the fallback if there is none.
func posOr(tokens []token.Token, fallback diag.Pos) diag.Pos {
	if len(tokens) == 0 {
		return fallback
	}
	return tokens[0].Pos
}

func (p *Preprocessor) undefine(pos diag.Pos) {
	line := p.scanLine()
	if name, ok := p.macroName("undef", line, pos); ok {
		if p.options.Record != nil {
			p.recordUse(name, line[0].Pos)
		}
		p.setMeaning(name, noMacro)
		if len(line) > 1 {
			p.pedantic(line[1].Pos, "unexpected text after #undef")
		}
	}
}

func (p *Preprocessor) define(pos diag.Pos) {
	line := p.scanLine()
	name, ok := p.macroName("define", line, pos)
	if !ok {
		return
	}
	m, rest := macro{name: name, pos: line[0].Pos, origin: line[0].Pos, last: line[len(line)-1].Pos}, line[1:]
	touching := len(rest) > 0 && rest[0].Flags&spaceBefore == 0
	if m.function = touching && rest[0].Kind == token.LeftParen; m.function {
		rest, ok = p.readParams(&m, rest)
	} else if touching && !p.relaxed() {
		p.list.Warnf(rest[0].Pos, "a space should follow the name of a macro")
	}
	ok = ok && p.readBody(&m, rest)
	for _, param := range m.params {
		p.paramOf[param] = 0
	}
	if ok {
		p.checkRedefinition(&m)
		p.setMeaning(name, firstMacro+meaning(len(p.macros)))
		p.macros = append(p.macros, m)
		if p.options.Record != nil {
			p.recordMacro(&m, line)
		}
	}
}

// readParams reads a list in parentheses, marks its names in paramOf, and returns what follows it.
func (p *Preprocessor) readParams(m *macro, line []token.Token) (rest []token.Token, ok bool) {
	if len(line) > 1 && line[1].Kind == token.RightParen {
		return line[2:], true
	}
	p.paramOf = append(p.paramOf, make([]uint32, p.names.Len()-len(p.paramOf))...)
	for first := len(p.params); ; {
		if line = line[1:]; len(line) == 0 || line[0].Kind != token.Ident {
			p.list.Errorf(posOr(line, m.last), "expected the name of a macro parameter")
			return nil, false
		}
		name := line[0].Name
		if p.paramOf[name] != 0 {
			p.list.Errorf(line[0].Pos, "the macro has two parameters named '%s'", p.names.Text(name))
			return nil, false
		}
		p.params = append(p.params, name)
		m.params = p.params[first:]
		p.paramOf[name] = uint32(len(m.params))
		switch line = line[1:]; {
		case len(line) > 0 && line[0].Kind == token.RightParen:
			return line[1:], true
		case len(line) == 0 || line[0].Kind != token.Comma:
			p.list.Errorf(posOr(line, m.last), "expected a comma or ) after a macro parameter")
			return nil, false
		}
	}
}

// readBody stores a replacement list, with # and ## folded into the tokens beside them.
func (p *Preprocessor) readBody(m *macro, line []token.Token) bool {
	p.bodies = arena.Reserve(p.bodies, len(line))
	first, pasting := len(p.bodies), uint8(0)
	for i := 0; i < len(line); i++ {
		t := line[i]
		t.Flags = t.Flags&spaceBefore | pasting
		switch {
		case t.Kind == paste:
			if len(p.bodies) == first || i == len(line)-1 {
				p.list.Errorf(t.Pos, "## needs a token on each side")
				return false
			}
			p.bodies[len(p.bodies)-1].Flags |= pasteAfter
			pasting, m.substitute = pasteBefore, true
			continue
		case p.paramIndex(t) >= 0:
			t.Kind, t.Name, m.substitute = parameter, token.Name(p.paramIndex(t)), true
		case t.Kind == hash && i+1 < len(line) && p.paramIndex(line[i+1]) >= 0:
			if i++; p.plainGL() {
				p.list.Errorf(t.Pos, "GLSL has no # operator")
			}
			t.Kind, t.Name, m.substitute = quoted, token.Name(p.paramIndex(line[i])), true
		}
		p.bodies, pasting = append(p.bodies, t), 0
	}
	if m.body = slices.Clip(p.bodies[first:]); len(m.body) > 0 {
		m.body[0].Flags &^= spaceBefore
	}
	return true
}

func (p *Preprocessor) paramIndex(t token.Token) int {
	if t.Kind != token.Ident || int(t.Name) >= len(p.paramOf) {
		return -1
	}
	return int(p.paramOf[t.Name]) - 1
}

func (p *Preprocessor) checkRedefinition(m *macro) {
	name := p.names.Text(m.name)
	switch old := p.meaningOf(m.name); {
	case old >= firstMacro && !p.macros[old-firstMacro].equals(m):
		if p.relaxed() {
			return
		}
		p.list.Errorf(m.pos, "the macro '%s' is already defined differently", name)
		p.list.Notef(p.macros[old-firstMacro].pos, "the earlier definition is here")
	case old == reserved && name == "VULKAN" && p.isDefined(m.name):
		if len(m.body) != 1 || m.function || p.spell(m.body[0]) != p.predefined(name, 0) {
			p.pedantic(m.pos, "the macro '%s' is predefined differently", name)
		}
	}
}

func (m *macro) equals(other *macro) bool {
	return m.function == other.function && slices.Equal(m.params, other.params) &&
		slices.EqualFunc(m.body, other.body, func(a, b token.Token) bool { a.Pos = b.Pos; return a == b })
}
