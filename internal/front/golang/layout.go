package golang

import (
	"fmt"
	"go/types"
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/layout"
)

func sizeOf(t *typ) uint64 { return uint64(hostSizes().Sizeof(t.source)) }

func offsetsOf(t *typ) []int64 { return hostSizes().Offsetsof(slices.Collect(t.structure().Fields())) }

// stored returns the type as a buffer holds it: with Go's own offsets and strides declared.
func (c *compiler) stored(t *typ) *typ {
	switch {
	case t == nil || t.id == 0 || t.kind != kindArray && t.kind != kindStruct:
		return t
	case t.stored != nil:
	case t.kind == kindArray:
		t.stored = c.storedArray(t, t.length)
	default:
		t.stored = c.storedStruct(t, offsetsOf(t))
	}
	return t.stored
}

// storedArray returns a new array type with the elements of t, which is an array or a slice.
func (c *compiler) storedArray(t *typ, length int) *typ {
	array := c.types.derive(typ{source: t.source, kind: kindArray, elem: c.stored(t.elem), length: length, scalars: t.scalars})
	if length == unsized {
		array.id = c.m.Add(grammar.OpTypeRuntimeArray, 0, array.elem.id)
	} else {
		array.id = c.m.Add(grammar.OpTypeArray, 0, array.elem.id, c.m.ConstUint(uint32(length)))
	}
	c.m.Decorate(array.id, grammar.DecorationArrayStride, ir.Word(sizeOf(t.elem)))
	return array
}

// storedStruct returns a new struct type with the fields of t at those offsets.
func (c *compiler) storedStruct(t *typ, offsets []int64) *typ {
	s := c.types.derive(*t)
	s.fields = slices.Clone(t.fields)
	for i := range s.fields {
		if part := s.fields[i].t; part != nil && part.length != unsized {
			s.fields[i].t = c.stored(part)
		}
	}
	c.defineStruct(s)
	for i, field := range s.fields {
		if !field.exists() {
			continue
		}
		c.m.DecorateMember(s.id, field.member, grammar.DecorationOffset, ir.Word(offsets[i]))
		inner := field.t
		for inner.kind == kindArray {
			inner = inner.elem
		}
		if inner.kind == kindMatrix {
			c.m.DecorateMember(s.id, field.member, grammar.DecorationColMajor)
			c.m.DecorateMember(s.id, field.member, grammar.DecorationMatrixStride, ir.Word(sizeOf(inner.elem)))
		}
	}
	return s
}

// layoutCheck finds where a resource's Go layout breaks the rules of its kind of buffer.
type layoutCheck struct {
	*compiler
	rules    layout.Rules
	resource *types.Var
	checked  map[*typ]layout.Extent
}

func (c *compiler) checkLayout(resource *types.Var, t *typ, rules layout.Rules) layout.Extent {
	l := layoutCheck{c, rules, resource, map[*typ]layout.Extent{}}
	return l.extent(t, resource)
}

func (l *layoutCheck) refuse(pos span, format string, args ...any) {
	l.failWith([]note{{spanOf(l.resource), "the resource " + l.resource.Name() + " holds it"}}, pos, format, args...)
}

// extent checks the type of a field, or of a part of that field.
func (l *layoutCheck) extent(t *typ, owner *types.Var) layout.Extent {
	switch {
	case t.kind == kindBool:
		l.refuse(spanOf(owner), "%s has a bool, which a buffer cannot hold; use uint32", owner.Name())
	case t.kind == kindString:
		l.refuse(spanOf(owner), "%s has a string, which a buffer cannot hold; use an array of numbers", owner.Name())
	case isWordSized(t.source):
		l.refuse(spanOf(owner), "%s has the type %s, which is 64 bits on the host and 32 on a device; in a buffer use int32 or uint32",
			owner.Name(), t.source.Underlying())
	case t.kind == kindVector:
		return l.rules.Vector(sizeOf(t.fields[0].t), uint64(len(t.fields)))
	case t.kind == kindStruct:
		if _, done := l.checked[t]; !done {
			l.checked[t] = l.structExtent(t)
		}
		return l.checked[t]
	case t.elem != nil:
		return l.arrayExtent(t, owner)
	}
	return l.rules.Vector(sizeOf(t), 1)
}

func (l *layoutCheck) arrayExtent(t *typ, owner *types.Var) layout.Extent {
	extent, _ := l.rules.Array(l.extent(t.elem, owner), 1)
	stride := sizeOf(t.elem)
	if wanted := layout.RoundUp(stride, extent.Align); wanted != stride {
		remedy := fmt.Sprintf("put each in a struct that ends with the padding `_ [%d]byte`", wanted-stride)
		switch t.elem.kind {
		case kindStruct:
			remedy = fmt.Sprintf("add the padding `_ [%d]byte` at the end of %s", wanted-stride, l.spell(t.elem.source))
		case kindVector:
			remedy = "use vectors or matrices of four components"
		}
		l.refuse(spanOf(owner), "the elements of %s (%s) are %d bytes apart in Go, but %v needs %d; %s, or tag %s `scalar`",
			owner.Name(), l.spell(t.source), stride, l.rules, wanted, remedy, l.resource.Name())
	}
	return layout.Extent{Size: stride * uint64(t.length), Align: extent.Align}
}

func (l *layoutCheck) structExtent(t *typ) layout.Extent {
	placer := layout.Struct{Rules: l.rules}
	for i, offset := range offsetsOf(t) {
		if !t.fields[i].exists() {
			continue
		}
		variable := t.structure().Field(i)
		placer.End = max(placer.End, uint64(offset))
		if wanted := placer.Add(l.extent(t.fields[i].t, variable)); wanted != uint64(offset) {
			// Padding fields are placed right after the field before, where Go's own gap is.
			var end int64
			if i > 0 {
				end = offsetsOf(t)[i-1] + hostSizes().Sizeof(t.structure().Field(i-1).Type())
			}
			l.refuse(spanOf(variable), "%s.%s is at offset %d in Go, but %v needs it at %d; add the padding `_ [%d]byte` before it, or tag %s `scalar`",
				l.spell(t.source), variable.Name(), offset, l.rules, wanted, wanted-uint64(end), l.resource.Name())
		}
	}
	return placer.Extent()
}
