package printer

import (
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// maxName leaves room for a suffix under WebGL's limit of 256 characters, the least of any target.
const maxName = 240

type claim uint8

const (
	free claim = iota
	keyword
	builtin
	taken
)

// namer gives out identifiers. A local differs from every global so far and from the other locals
// of its function, so nothing is ever shadowed.
type namer struct {
	reserved func(string) bool
	globals  map[string]claim
	locals   map[string]int    // the next suffix to try, for each name in use
	suffixes map[string]int    // likewise, for globals
	bases    map[string]string // what each local's debug name becomes, before any suffix

	texts   []string // of globals
	members map[ir.ID][]string

	temporaries []string // _1, _2 and so on, which every function reuses
	temporary   int
}

func (n *namer) init(syntax *Syntax) {
	n.reserved, n.bases = syntax.Reserved, map[string]string{}
	n.globals = make(map[string]claim, 32+(len(syntax.Keywords)+len(syntax.Builtins))/8)
	n.locals, n.suffixes, n.members = map[string]int{}, map[string]int{}, map[ir.ID][]string{}
	for word := range strings.FieldsSeq(syntax.Builtins) {
		n.globals[word] = builtin
	}
	for word := range strings.FieldsSeq(syntax.Keywords) {
		n.globals[word] = keyword
	}
}

func (n *namer) beginFunction() {
	if n.temporary = 0; len(n.locals) > 64 { // clearing a large map would tax each small function that follows
		n.locals = map[string]int{}
	}
	clear(n.locals)
}

// identifier makes a name of any text: ASCII letters, digits and single underscores. It returns ""
// if nothing is left. What follows a parenthesis is a function's signature, and is dropped.
func identifier(text string) string {
	clean := len(text) <= maxName
	for i := 0; i < len(text) && clean; i++ {
		clean = isAlphanumeric(text[i]) || text[i] == '_' && (i == 0 || text[i-1] != '_')
	}
	if !clean {
		text, _, _ = strings.Cut(text, "(")
		name := make([]byte, 0, maxName)
		for i := 0; i < len(text) && len(name) < maxName; i++ {
			if isAlphanumeric(text[i]) {
				name = append(name, text[i])
			} else if len(name) == 0 || name[len(name)-1] != '_' {
				name = append(name, '_')
			}
		}
		text = string(name)
	}
	switch rest := strings.TrimPrefix(text, "_"); {
	case rest == "":
		return ""
	case rest[0] <= '9': // no identifier, or else like a temporary
		return "n" + text
	}
	return text
}

func isAlphanumeric(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' }

// escape changes a name that the language keeps for itself, only by adding to it.
func (n *namer) escape(name string, member bool) string {
	isReserved := func(name string) bool {
		claim := n.globals[name]
		return claim == keyword || claim == builtin && !member || n.reserved != nil && n.reserved(name)
	}
	if !isReserved(name) {
		return name
	}
	if longer := name + "_"; !strings.HasSuffix(name, "_") && !isReserved(longer) {
		return longer
	}
	if longer := "_" + name; name[0] != '_' && !isReserved(longer) {
		return longer
	}
	return "x" + name
}

func numbered(name string, suffix int) string {
	return strings.TrimSuffix(name, "_") + "_" + strconv.Itoa(suffix)
}

// unused returns the name, with a suffix if it is in use. next remembers the suffixes tried.
func (n *namer) unused(base string, next map[string]int) string {
	name := base
	for n.globals[name] != free || n.locals[name] != 0 {
		suffix := max(next[base], 1)
		name, next[base] = numbered(base, suffix), suffix+1
	}
	return name
}

func (n *namer) local(hint string) string {
	base, known := n.bases[hint]
	if !known {
		if base = identifier(hint); base != "" {
			base = n.escape(base, false)
		}
		n.bases[hint] = base
	}
	if base == "" {
		if n.temporary++; n.temporary > len(n.temporaries) {
			n.temporaries = append(n.temporaries, "_"+strconv.Itoa(n.temporary))
		}
		return n.temporaries[n.temporary-1]
	}
	name := n.unused(base, n.locals)
	n.locals[name] = 1
	return name
}

// Unique returns a new global name, as like the hint as the language allows.
func (p *Printer) Unique(hint string) string {
	n := &p.names
	if hint = identifier(hint); hint == "" {
		hint = "unnamed"
	}
	name := n.unused(n.escape(hint, false), n.suffixes)
	n.globals[name] = taken
	return name
}

// Claim takes a global name exactly as it is, and reports whether it was free.
func (p *Printer) Claim(name string) bool {
	wasFree := p.names.globals[name] == free
	if wasFree {
		p.names.globals[name] = taken
	}
	return wasFree
}

// IsIdentifier reports whether the language could call something by that name.
func (p *Printer) IsIdentifier(name string) bool {
	return name != "" && identifier(name) == name && p.names.escape(name, false) == name
}

// Temporary returns a new name in the current function, for a variable that the language declares itself.
func (p *Printer) Temporary() string { return p.names.local("") }

// Name returns the name of a variable, a parameter, a function, a struct type, a specialization
// constant or a Statement's result. It picks one the first time, so the first to ask has first choice.
func (p *Printer) Name(id ir.ID) string {
	v := p.values.at(id)
	if v.state != global {
		return p.refer(id)
	}
	if v.text == 0 {
		hint := identifier(p.index.Name(id))
		if hint == "" {
			hint = defaultName(p.m.Op(id))
		}
		p.setText(id, p.Unique(hint))
	}
	return p.names.texts[p.values.at(id).text-1]
}

func defaultName(op grammar.Op) string {
	switch {
	case op == grammar.OpFunction:
		return "func"
	case op == grammar.OpVariable:
		return "global"
	case op == grammar.OpUndef:
		return "undefined"
	case ir.IsType(op):
		return "Struct"
	}
	return "value"
}

func (p *Printer) setText(id ir.ID, text string) {
	p.names.texts = append(p.names.texts, text)
	p.values.at(id).text = int32(len(p.names.texts))
}

// Bind makes the text stand for a global: a name from Unique or Claim, a built-in, or any Postfix
// expression. For a variable it is the place, and for a constant the value.
func (p *Printer) Bind(id ir.ID, text string) {
	p.setText(id, text)
	v := p.values.at(id)
	v.flags, v.size = v.flags|bound, uint8(Postfix)
}

// Anonymous says that a variable's members are named alone, as in a block with no instance name.
// Give them global names with BindMember. The variable cannot be used as a whole.
func (p *Printer) Anonymous(id ir.ID) { p.values.at(id).flags |= anonymous }

// Member returns the name of a struct's member.
func (p *Printer) Member(typ ir.ID, i int) string { return p.members(typ)[i] }

// BindMember sets the name of a struct's member.
func (p *Printer) BindMember(typ ir.ID, i int, name string) { p.members(typ)[i] = name }

func (p *Printer) members(typ ir.ID) []string {
	names, known := p.names.members[typ]
	if known {
		return names
	}
	names = make([]string, len(p.m.Args(typ)))
	for i, name := range p.index.MemberNames(typ) {
		if name = identifier(name); name != "" && i < len(names) {
			names[i] = p.names.escape(name, true)
		}
	}
	next := make(map[string]int, len(names))
	for i, base := range names {
		if base == "" {
			base = "m" + strconv.Itoa(i)
		}
		for names[i] = base; next[names[i]] != 0; next[base]++ {
			names[i] = numbered(base, next[base])
		}
		next[names[i]] = 1
	}
	p.names.members[typ] = names
	return names
}

// TypeName returns what Language.TypeName does, and remembers it. For a struct, that should call Name.
func (p *Printer) TypeName(typ ir.ID) string {
	if v := p.values.at(typ); v.flags&bound != 0 {
		return p.names.texts[v.text-1]
	}
	name := p.lang.TypeName(typ)
	p.Bind(typ, name)
	return name
}
