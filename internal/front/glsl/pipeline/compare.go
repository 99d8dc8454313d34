package pipeline

import (
	"fmt"
	"strconv"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/types"
)

// declaration is a variable, or a member of a block or a struct, in one shader.
type declaration struct {
	shader *Shader
	name   string
	pos    diag.Pos
	typ    types.Type
	*types.Qualifiers
	// elastic marks an array whose length is only as much as this shader's indexes need.
	elastic bool
}

func (s *Shader) declared(v *program.Variable, typ types.Type) declaration {
	elastic := s.Types.IsUnsized(typ) || typ == v.Type && v.Extent != 0 && v.Extent == s.Types.Length(typ).Value
	return declaration{s, s.Name(v), v.Pos, typ, &v.Qualifiers, elastic}
}

func (d declaration) members() []types.Member { return d.shader.Members(d.typ) }

func (d declaration) member(n int) declaration {
	m := &d.members()[n]
	return declaration{d.shader, d.name + "." + m.Name, m.Pos, m.Type, &m.Qualifiers, false}
}

// base returns the declaration without its arrays.
func (d declaration) base() declaration {
	d.typ = d.shader.Types.Base(d.typ)
	return d
}

func (d declaration) typeName() string { return d.shader.Types.Name(d.typ) }

// disagree reports what is said of d here, and of its counterpart in an earlier shader.
func (d declaration) disagree(other declaration, here, there string) {
	d.shader.List.Errorf(d.pos, "'%s' %s here, but %s %s", d.name, here, other.mention(d.name), there)
}

// mention names the declaration and its place, for a message about one with the given name.
func (d declaration) mention(subject string) string {
	where := fmt.Sprintf("in the %v shader at %s", d.shader.Stage, d.shader.place(d.pos))
	if d.name == subject {
		return where + " it"
	}
	return "'" + d.name + "' " + where
}

// agree compares two types, and reports the first difference. If the shaders match by
// name, then so must the members of structs.
func agree(d, other declaration) bool {
	if !sameShape(d, other) {
		d.disagree(other, "is "+d.typeName(), "is "+other.typeName())
		return false
	}
	if d, other = d.base(), other.base(); !d.typ.IsStruct() {
		return true
	}
	if have, want := len(d.members()), len(other.members()); have != want {
		d.disagree(other, "has "+diag.Count(have, "member"), "has "+strconv.Itoa(want))
		return false
	}
	for i := range d.members() {
		if have, want := d.members()[i].Name, other.members()[i].Name; have != want && d.shader.matchesByName() {
			d.disagree(other, "has the member '"+have+"'", "has '"+want+"' in its place")
			return false
		}
		if !agree(d.member(i), other.member(i)) {
			return false
		}
	}
	return true
}

// sameShape compares two types down to, and not into, their structs.
func sameShape(d, other declaration) bool {
	if !sameLengths(d, other) {
		return false
	}
	switch d, other = d.base(), other.base(); {
	case d.typ.Kind() != other.typ.Kind():
		return false
	case d.typ.IsStruct() || d.typ.Kind() == types.KindReference:
		return true
	}
	return d.typeName() == other.typeName()
}

func sameLengths(d, other declaration) bool {
	ours, theirs := &d.shader.Types, &other.shader.Types
	for ; d.typ.IsArray() && other.typ.IsArray(); d.typ, other.typ = ours.Element(d.typ), theirs.Element(other.typ) {
		have, want := ours.Length(d.typ).Value, theirs.Length(other.typ).Value
		grows := d.shader.matchesByName() && (have < want && d.elastic || want < have && other.elastic)
		if have != want && have != 0 && want != 0 && !grows {
			return false
		}
		d.elastic, other.elastic = false, false
	}
	return d.typ.IsArray() == other.typ.IsArray()
}

// agreeOn compares a layout qualifier, if both declarations state it.
func agreeOn(d, other declaration, id types.LayoutID, word string) bool {
	have, stated := d.Layout.Get(id)
	want, statedToo := other.Layout.Get(id)
	if stated && statedToo && have != want {
		d.disagree(other, fmt.Sprintf("has %s %d", word, have), fmt.Sprintf("has %s %d", word, want))
		return false
	}
	return true
}
