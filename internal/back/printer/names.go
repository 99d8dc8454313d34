package printer

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/base/arena"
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

// word is what the namer knows of a text.
type word struct {
	text  string
	claim claim // as a global
	// base is what a local with this debug name is called, before any suffix.
	base *word
	// function is the latest that has a local of this name.
	function int32
	// The last suffixes that were tried, for a global and for a local of that function.
	globalSuffix, localSuffix int32
}

// namer gives out identifiers. A local differs from every global so far and from the other locals
// of its function, so nothing is ever shadowed.
type namer struct {
	reserved func(string) bool
	words    map[string]*word
	pool     arena.Arena[word]
	function int32 // counts the functions that have begun

	texts   []string // of globals
	members map[ir.ID][]string

	temporaries []string // _1, _2 and so on, which every function reuses
	temporary   int
}

func (n *namer) init(syntax *Syntax, functions int) {
	n.reserved, n.function, n.members = syntax.Reserved, 1, map[ir.ID][]string{}
	n.words = make(map[string]*word, 32+functions+(len(syntax.Keywords)+len(syntax.Builtins))/8)
	asBuiltin, asKeyword := &word{claim: builtin}, &word{claim: keyword}
	for text := range strings.FieldsSeq(syntax.Builtins) {
		n.words[text] = asBuiltin
	}
	for text := range strings.FieldsSeq(syntax.Keywords) {
		n.words[text] = asKeyword
	}
}

// word returns the record of a text, which it makes the first time. Until then, the language's own words share two.
func (n *namer) word(text string) *word {
	known := n.words[text]
	if known != nil && known.text != "" {
		return known
	}
	w := n.pool.Keep(word{text: text})
	if n.words[text] = w; known != nil {
		w.claim = known.claim
	}
	return w
}

func (n *namer) claimOn(text string) claim {
	if w := n.words[text]; w != nil {
		return w.claim
	}
	return free
}

func (n *namer) beginFunction() { n.temporary, n.function = 0, n.function+1 }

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
		claim := n.claimOn(name)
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

// unused returns the name, with a suffix if it is in use.
func (n *namer) unused(base *word, lastSuffix *int32) *word {
	name := base
	for name.claim != free || name.function == n.function {
		*lastSuffix++
		name = n.word(numbered(base.text, int(*lastSuffix)))
	}
	return name
}

func (n *namer) local(hint string) string {
	if hint == "" {
		return n.newTemporary()
	}
	w := n.word(hint)
	if w.base == nil {
		base := identifier(hint)
		if base == "" {
			return n.newTemporary()
		}
		w.base = n.word(n.escape(base, false))
	}
	base := w.base
	if base.function != n.function {
		base.localSuffix = 0
	}
	name := n.unused(base, &base.localSuffix)
	if name != base {
		name.localSuffix = 0
	}
	name.function, base.function = n.function, n.function
	return name.text
}

func (n *namer) newTemporary() string {
	if n.temporary++; n.temporary > len(n.temporaries) {
		n.temporaries = append(n.temporaries, "_"+strconv.Itoa(n.temporary))
	}
	return n.temporaries[n.temporary-1]
}

// Unique returns a new global name, as like the hint as the language allows.
func (p *Printer) Unique(hint string) string {
	n := &p.names
	if hint = identifier(hint); hint == "" {
		hint = "unnamed"
	}
	name := n.word(n.escape(hint, false))
	name = n.unused(name, &name.globalSuffix)
	name.claim = taken
	return name.text
}

// Claim takes a global name exactly as it is, and reports whether it was free.
func (p *Printer) Claim(name string) bool {
	wasFree := p.names.claimOn(name) == free
	if wasFree {
		p.names.word(name).claim = taken
	}
	return wasFree
}

// IsIdentifier reports whether the language could call something by that name.
func (p *Printer) IsIdentifier(name string) bool {
	return name != "" && identifier(name) == name && p.names.escape(name, false) == name
}

// Temporary returns a new name in the current function, for a variable that the language declares itself.
func (p *Printer) Temporary() string { return p.names.newTemporary() }

// Name returns the name of a variable, a parameter, a function, a struct type, a specialization
// constant or a Statement's result. It picks one the first time, so the first to ask has first choice.
func (p *Printer) Name(id ir.ID) string {
	v := p.values.at(id)
	if v.state != global {
		return p.refer(id)
	}
	if v.text == 0 {
		p.setText(id, p.Unique(cmp.Or(identifier(p.index.Name(id)), defaultName(p.m.Op(id)))))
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

// TypeName returns what Language.SpellType does, and remembers it. For a struct, that should call Name.
func (p *Printer) TypeName(typ ir.ID) string {
	if v := p.values.at(typ); v.flags&bound != 0 {
		return p.names.texts[v.text-1]
	}
	name := p.lang.SpellType(typ)
	p.Bind(typ, name)
	return name
}
