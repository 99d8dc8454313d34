package lower

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// A field is a 32-bit unsigned integer that holds all the bits of a number, or half of a 64-bit one.
// The bits above them are zero.

func (e *expander) uint() ir.ID { return e.Int(32, false) }

// fields splits a scalar, the low half first.
func (v value) fields() []value {
	switch e := v.e; {
	case v.width() == 64:
		halves := v.as(e.Vector(e.uint(), 2))
		return []value{halves.part(0), halves.part(1)}
	case v.width() == 32:
		return []value{v.as(e.uint())}
	case e.IsInt(v.typ()):
		return []value{v.resize(grammar.OpUConvert, 32)}
	default:
		zeros := slices.Repeat([]value{{e: e, id: e.Null(v.typ())}}, 32/v.width()-1)
		return []value{e.vector(append([]value{v}, zeros...)...).as(e.uint())}
	}
}

// fromFields is the inverse of fields. The upper bits of a field may be anything.
func (e *expander) fromFields(typ ir.ID, fields ...value) value {
	switch width := e.Width(typ); {
	case width >= 32:
		return e.vector(fields...).as(typ)
	case e.IsInt(typ):
		return fields[0].resize(grammar.OpUConvert, width).as(typ)
	default:
		return fields[0].as(e.Vector(typ, 32/width)).part(0)
	}
}

// regroup cuts or joins fields of one size to make those of another.
func regroup(fields []value, from, to int) (regrouped []value) {
	for at := 0; at < len(fields)*from; at += to {
		field := fields[at/from].shr(at % from)
		for shift := from; shift < to; shift += from {
			field = field.or(fields[(at+shift)/from].shl(shift))
		}
		regrouped = append(regrouped, field)
	}
	return regrouped
}

// component returns one number of a value that was a scalar or a vector.
func (r *retyper) component(id ir.ID, i int) value {
	if r.Components(r.typeBefore(id)) > 1 {
		id = r.Extract(id, i)
	}
	return r.value(id)
}

// join makes the instruction's result from its components.
func (r *retyper) join(id ir.ID, components []value) {
	if len(components) == 1 {
		r.become(id, components[0])
		return
	}
	parts := make([]ir.Word, len(components))
	for i, component := range components {
		parts[i] = component.as(r.Element(r.result, 0)).id
	}
	r.Define(id, grammar.OpCompositeConstruct, r.result, parts...)
}

// bitcast mends an OpBitcast between scalars or vectors.
func (r *retyper) bitcast(id ir.ID) {
	operand := r.Arg(id, 0)
	from, to := r.typeBefore(operand), r.typeBefore(id)
	var fields, components []value
	for i := range r.Components(from) {
		switch v := r.component(operand, i); {
		case !r.changed(operand):
			fields = append(fields, v.fields()...)
		case r.Width(from) == 64:
			fields = append(fields, v.part(0), v.part(1))
		case r.IsSigned(from):
			fields = append(fields, v.as(r.uint()).extend(r.Width(from), false))
		default:
			fields = append(fields, v)
		}
	}
	fields = regroup(fields, min(r.Width(from), 32), min(r.Width(to), 32))
	for each := len(fields) / r.Components(to); len(fields) > 0; fields = fields[each:] {
		switch {
		case !r.changed(id):
			components = append(components, r.fromFields(r.Scalar(to), fields[:each]...))
		case r.Width(to) == 64:
			components = append(components, r.vector(fields[:each]...))
		default:
			components = append(components, fields[0].extend(r.Width(to), r.IsSigned(to)))
		}
	}
	r.join(id, components)
}
