package builtin

import (
	"cmp"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// variable is a row of the library. Its declaration reads as GLSL's does, without the name.
// A length may name a limit, as in "vec4[gl_MaxDrawBuffers]"; "float[..gl_MaxClipDistances]"
// is unsized, and bounded by one.
type variable struct {
	names       string // separated by spaces
	declaration string
	decoration  grammar.BuiltIn
	stages      dialect.StageSet
	need        *need
}

const undecorated = types.NoBuiltIn

// block is an interface block. Its declaration has qualifiers and, after the word "block", a length.
type block struct {
	name, instance string
	declaration    string
	stages         dialect.StageSet
	need           *need
	members        []variable
	count          int // if not zero, it has only that many of the members
	expanded       atomic.Pointer[Variable]
}

// structure is a struct type. Its fields read "vec4 color, float start end".
type structure struct {
	name, fields string
	need         *need
}

// constants is a group of constants with one type and one condition.
type constants struct {
	typ    types.Type
	need   *need
	values []constant
}

type constant struct {
	names string // separated by spaces
	value [3]int32
}

type value = [3]int32

var qualifierWords = [...]struct {
	word      string
	storage   types.Storage
	flags     types.Flags
	precision types.Precision
}{
	{word: "in", storage: types.Input},
	{word: "out", storage: types.Output},
	{word: "uniform", storage: types.Uniform},
	{word: "const", storage: types.Global, flags: types.Const},
	{word: "patch", flags: types.Patch},
	{word: "perprimitive", flags: types.PerPrimitive},
	{word: "perviewNV", flags: types.PerView},
	{word: "lowp", precision: types.Low},
	{word: "mediump", precision: types.Medium},
}

func parseDeclaration(name, text string) Variable {
	v := Variable{Name: name, Builtin: types.Builtin{Decoration: undecorated}}
	last := strings.LastIndexByte(text, ' ') + 1
	for word := range strings.FieldsSeq(text[:last]) {
		v.qualify(word)
	}
	word, lengths, isArray := strings.Cut(text[last:], "[")
	if isArray {
		v.parseLengths(lengths)
	}
	if strings.HasPrefix(word, "gl_") {
		v.Struct = word
	} else if word != "block" {
		v.Type = typeNamed(word)
	}
	return v
}

func (v *Variable) qualify(word string) {
	for _, q := range &qualifierWords {
		if q.word == word {
			v.Storage, v.Flags, v.Precision = max(v.Storage, q.storage), v.Flags|q.flags, max(v.Precision, q.precision)
			return
		}
	}
	panic("builtin: unknown qualifier " + word)
}

// parseLengths reads what follows the first bracket.
func (v *Variable) parseLengths(text string) {
	outer, inner, _ := strings.Cut(text, "]")
	if inner != "" {
		v.Inner = Unsized
	}
	switch {
	case outer == "" || outer[0] == '.':
		v.Length, v.Limit = Unsized, strings.TrimPrefix(outer, "..")
	case outer[0] == 'g':
		v.Length, v.Limit = limitNamed(outer), outer
	default:
		v.Length, _ = strconv.Atoi(outer)
	}
}

func (row *variable) expand(name string) Variable {
	v := parseDeclaration(name, row.declaration)
	v.Builtin = types.Builtin{Decoration: row.decoration, Need: within(row.stages, row.need)}
	return v
}

func (c *collector) variable(row *variable) {
	v := row.expand(c.name)
	c.Variables = append(c.Variables, &v)
}

// block adds a block under its instance's name or, if it has none, under those of its members.
func (c *collector) block(b *block) {
	wanted := b.instance != "" && c.wants(b.instance)
	for i := 0; b.instance == "" && i < b.length(); i++ {
		wanted = wanted || c.wants(b.members[i].names)
	}
	if wanted {
		c.Variables = append(c.Variables, b.expand())
	}
}

func (b *block) length() int { return cmp.Or(b.count, len(b.members)) }

// expand returns the same variable every time, so that the members of a block share it.
func (b *block) expand() *Variable {
	if v := b.expanded.Load(); v != nil {
		return v
	}
	v := parseDeclaration(b.instance, b.declaration)
	v.Block, v.Need = b.name, within(b.stages, b.need)
	v.Members = make([]Variable, b.length())
	for i := range v.Members {
		member := &v.Members[i]
		*member = b.members[i].expand(b.members[i].names)
		member.Storage, member.Flags = v.Storage, member.Flags|v.Flags
	}
	b.expanded.CompareAndSwap(nil, &v)
	return b.expanded.Load()
}

func (row *structure) expand() *TypeName {
	typeName := &TypeName{Name: row.name, Need: row.need}
	for group := range strings.SplitSeq(row.fields, ", ") {
		typ, names, _ := strings.Cut(group, " ")
		for name := range strings.FieldsSeq(names) {
			typeName.Fields = append(typeName.Fields, parseDeclaration(name, typ))
		}
	}
	return typeName
}

func (c *collector) constants(group *constants) {
	for i := range group.values {
		if row := &group.values[i]; c.wantsAny(row.names) {
			c.Variables = append(c.Variables, &Variable{
				Name: c.name, Type: group.typ, Storage: types.Global, Flags: types.Const,
				Builtin: types.Builtin{Decoration: undecorated, Need: group.need},
				Value:   [3]uint32{uint32(row.value[0]), uint32(row.value[1]), uint32(row.value[2])},
			})
		}
	}
}

func limitNamed(name string) int {
	c := collector{name: name}
	for i := range limitArea.constants {
		c.constants(&limitArea.constants[i])
	}
	return int(c.Variables[0].Value[0])
}
