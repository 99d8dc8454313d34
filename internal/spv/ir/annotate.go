package ir

import (
	"iter"

	"github.com/goshade/goshade/internal/base/arena"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// AppendText appends the words of a literal string.
func AppendText(words []Word, text string) []Word {
	for ; len(text) >= 4; text = text[4:] {
		words = append(words, Word(text[0])|Word(text[1])<<8|Word(text[2])<<16|Word(text[3])<<24)
	}
	if text == "" {
		return append(words, 0)
	}
	middle, last := len(text)/2, len(text)-1 // with the first, these are all of one to three bytes
	return append(words, Word(text[0])|Word(text[middle])<<(8*middle&31)|Word(text[last])<<(8*last&31))
}

// ReadText returns the literal string at the start of words, and the words after it.
func ReadText(words []Word) (text string, rest []Word) {
	bytes := make([]byte, 0, 64)
	for i, word := range words {
		for range 4 {
			if byte(word) == 0 {
				return string(bytes), words[i+1:]
			}
			bytes = append(bytes, byte(word))
			word >>= 8
		}
	}
	return string(bytes), nil
}

// Text returns the literal string that starts at the instruction's operand n.
func (m *Module) Text(id ID, n int) string {
	args := m.Args(id)
	text, _ := ReadText(args[min(n, len(args)):])
	return text
}

// maxNameBytes cuts debug names, which have no meaning, to a size that always encodes.
const maxNameBytes = 1 << 12

// Name adds a debug name.
func (m *Module) Name(target ID, name string) {
	m.addName(grammar.OpName, append(make([]Word, 0, 16), target), name)
}

// MemberName adds a debug name to a member of a struct type.
func (m *Module) MemberName(target ID, member int, name string) {
	m.addName(grammar.OpMemberName, append(make([]Word, 0, 16), target, Word(member)), name)
}

func (m *Module) addName(op grammar.Op, words []Word, name string) {
	m.addTo(Names, op, 0, AppendText(words, name[:min(len(name), maxNameBytes)]))
}

// Decorate adds a decoration whose parameters are literals.
func (m *Module) Decorate(target ID, decoration grammar.Decoration, params ...Word) {
	words := append(make([]Word, 0, 8), target, Word(decoration))
	m.addTo(Annotations, grammar.OpDecorate, 0, appendFew(words, params))
}

// DecorateMember adds a decoration to a member of a struct type.
func (m *Module) DecorateMember(target ID, member int, decoration grammar.Decoration, params ...Word) {
	words := append(make([]Word, 0, 8), target, Word(member), Word(decoration))
	m.addTo(Annotations, grammar.OpMemberDecorate, 0, appendFew(words, params))
}

// appendFew is append for so few words that a call to copy them would cost more.
func appendFew(words, more []Word) []Word {
	for _, word := range more { //nolint:staticcheck // as said above
		words = append(words, word)
	}
	return words
}

// NoMember stands for a whole object where a member's index could.
const NoMember = -1

// Decoration is one decoration of an object or of one of its members.
type Decoration struct {
	Inst   ID // the instruction that states it
	Kind   grammar.Decoration
	Member int
	Params []Word
}

// Index finds the names and decorations of an ID. It is a snapshot: Build it again after a change.
type Index struct {
	m       *Module
	first   []int32 // by target: its first entry; zero ends a list
	entries []indexEntry
}

type indexEntry struct {
	inst   ID
	member int32
	next   int32
}

// NewIndex indexes the module's names and decorations.
func NewIndex(m *Module) *Index {
	x := &Index{}
	x.Build(m)
	return x
}

// Build indexes the module, reusing x's memory. Decoration groups are expanded.
func (x *Index) Build(m *Module) {
	x.m, x.first = m, Zeroed(x.first, m.Len())
	x.entries = append(arena.Grow(x.entries[:0], 1+len(m.Sections[Annotations])+len(m.Sections[Names])), indexEntry{})
	for _, section := range [...]Section{Annotations, Names} {
		list := m.Sections[section]
		for i := len(list) - 1; i >= 0; i-- { // backwards, so that lists are in module order
			switch id := list[i]; m.Op(id) {
			case grammar.OpName, grammar.OpDecorate, grammar.OpDecorateId, grammar.OpDecorateString:
				x.add(m.Arg(id, 0), id, NoMember)
			case grammar.OpMemberName, grammar.OpMemberDecorate, grammar.OpMemberDecorateString, grammar.OpMemberDecorateIdEXT:
				x.add(m.Arg(id, 0), id, int32(min(m.Arg(id, 1), MaxOperands)))
			}
		}
	}
	for _, id := range m.Sections[Annotations] {
		if op := m.Op(id); op == grammar.OpGroupDecorate || op == grammar.OpGroupMemberDecorate {
			x.addGroup(id)
		}
	}
}

func (x *Index) add(target, inst ID, member int32) {
	x.entries = append(x.entries, indexEntry{inst, member, x.first[target]})
	x.first[target] = int32(len(x.entries) - 1)
}

func (x *Index) addGroup(id ID) {
	m, group := x.m, x.m.Arg(id, 0)
	if m.Op(group) != grammar.OpDecorationGroup {
		return
	}
	for i, target := range m.Refs(id) {
		if m.Op(target) == grammar.OpDecorationGroup {
			continue
		}
		member := int32(NoMember)
		if m.Op(id) == grammar.OpGroupMemberDecorate {
			member = int32(min(m.Arg(id, i+1), MaxOperands))
		}
		for d := range x.Decorations(group) {
			x.add(target, d.Inst, member)
		}
	}
}

func (x *Index) head(target ID) int32 {
	if int(target) >= len(x.first) {
		return 0
	}
	return x.first[target]
}

// Decorations yields the decorations of the target and of its members.
func (x *Index) Decorations(target ID) iter.Seq[Decoration] {
	return func(yield func(Decoration) bool) {
		for at := x.head(target); at != 0; at = x.entries[at].next {
			entry := x.entries[at]
			args := x.m.Args(entry.inst)[1:]
			switch x.m.Op(entry.inst) {
			case grammar.OpName, grammar.OpMemberName:
				continue
			case grammar.OpMemberDecorate, grammar.OpMemberDecorateString, grammar.OpMemberDecorateIdEXT:
				args = args[1:]
			}
			if !yield(Decoration{entry.inst, grammar.Decoration(args[0]), int(entry.member), args[1:]}) {
				return
			}
		}
	}
}

// MemberValue reports whether a member has the decoration, and its first parameter if any.
func (x *Index) MemberValue(target ID, member int, kind grammar.Decoration) (value uint32, found bool) {
	for d := range x.Decorations(target) {
		if d.Kind == kind && d.Member == member {
			if len(d.Params) > 0 {
				value = uint32(d.Params[0])
			}
			return value, true
		}
	}
	return 0, false
}

// Value reports whether the target has the decoration, and its first parameter if any.
func (x *Index) Value(target ID, kind grammar.Decoration) (value uint32, found bool) {
	return x.MemberValue(target, NoMember, kind)
}

// Has reports whether the target has the decoration.
func (x *Index) Has(target ID, kind grammar.Decoration) bool {
	_, found := x.Value(target, kind)
	return found
}

// Name returns the target's debug name, or "".
func (x *Index) Name(target ID) string { return x.name(target, grammar.OpName, NoMember, 1) }

// MemberName returns a member's debug name, or "".
func (x *Index) MemberName(target ID, member int) string {
	return x.name(target, grammar.OpMemberName, member, 2)
}

func (x *Index) name(target ID, op grammar.Op, member, operand int) string {
	for at := x.head(target); at != 0; at = x.entries[at].next {
		if entry := x.entries[at]; x.m.Op(entry.inst) == op && int(entry.member) == member {
			return x.m.Text(entry.inst, operand)
		}
	}
	return ""
}
