package marshal

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/eval"
)

// plan copies a value between Go's memory and a shader's, where no number needs converting.
type plan struct {
	spans []span
	// exact says that the layouts are equal: there is one span, which takes the padding along.
	exact bool
}

type span struct{ host, shader, size int }

// add appends the spans of a part that lies at those offsets.
func (p *plan) add(part *plan, host, shader int) {
	p.exact = p.exact && part.exact && host == shader
	for _, s := range part.spans {
		s.host, s.shader = s.host+host, s.shader+shader
		if last := len(p.spans) - 1; last >= 0 && p.spans[last].host+p.spans[last].size == s.host && p.spans[last].shader+p.spans[last].size == s.shader {
			p.spans[last].size += s.size
		} else {
			p.spans = append(p.spans, s)
		}
	}
}

func wholePlan(size int) *plan { return &plan{[]span{{size: size}}, true} }

// hasShaderLayout reports whether a type says that its memory is the shader's, as those from "goshade gen" do.
func hasShaderLayout(host reflect.Type) bool {
	if !host.Implements(reflect.TypeFor[interface{ ShaderLayout() }]()) {
		return false
	}
	for i := 0; host.Kind() == reflect.Struct && i < host.NumField(); i++ {
		if host.Field(i).Anonymous { // the method is that of the field
			return false
		}
	}
	return isPlainData(host)
}

// ScalarOf returns the shader's type that has the same bits as a Go number, or zero.
func ScalarOf(host reflect.Type) eval.Scalar {
	scalars := [...]eval.Scalar{
		reflect.Int8: eval.Int8, reflect.Int16: eval.Int16, reflect.Int32: eval.Int32, reflect.Int64: eval.Int64,
		reflect.Uint8: eval.Uint8, reflect.Uint16: eval.Uint16, reflect.Uint32: eval.Uint32, reflect.Uint64: eval.Uint64,
		reflect.Float32: eval.Float32, reflect.Float64: eval.Float64,
	}
	if int(host.Kind()) >= len(scalars) || binary.NativeEndian.Uint16([]byte{1, 0}) != 1 {
		return 0
	}
	return scalars[host.Kind()]
}

func isPlainData(host reflect.Type) bool { return CheckPlainData(host) == nil }

// CheckPlainData returns an error unless a type is made of numbers of a fixed size alone.
func CheckPlainData(host reflect.Type) error {
	switch {
	case ScalarOf(host) != 0:
	case host.Kind() == reflect.Array:
		return CheckPlainData(host.Elem())
	case host.Kind() == reflect.Struct:
		for field := range host.Fields() {
			if err := CheckPlainData(field.Type); err != nil {
				return err
			}
		}
	default:
		return fmt.Errorf("a device cannot hold the type %v, only numbers of a fixed size, such as int32, and arrays and structs of them", host)
	}
	return nil
}

// planOf returns nil if values of the Go type cannot be copied as they are.
func (m *Mapper) planOf(t *analysis.Type, host reflect.Type) *plan {
	if p, known := m.plans[typePair{t, host}]; known {
		return p
	}
	var p *plan
	switch {
	case hasShaderLayout(host):
		const mostPadding = 32
		if size := int(host.Size()); size >= fixedSize(t) && size <= t.Size+mostPadding {
			p = wholePlan(min(size, t.Size))
		}
	case t.Kind == analysis.Number && ScalarOf(host) == t.Scalar:
		p = wholePlan(t.Size)
	case host.Kind() == reflect.Array && t.IsList() && host.Len() > 0:
		p = m.planList(t, host)
	case t.Kind == analysis.Struct && len(t.Members) == 1 && (host.Kind() != reflect.Struct || isOnlyVector(t, host)):
		if part := m.planOf(t.Part(0).Type, host); part != nil {
			p = &plan{exact: true}
			p.add(part, 0, t.Part(0).Offset)
		}
	case host.Kind() == reflect.Struct && (t.Kind == analysis.Struct || t.Kind == analysis.Vector || t.Kind == analysis.Matrix):
		p = m.planFields(t, host)
	}
	if p != nil && p.exact && len(p.spans) > 1 {
		p = wholePlan(t.Size)
	}
	return remember(&m.plans, typePair{t, host}, p)
}

// fixedSize returns where a type ends, without a runtime array and the padding before it.
func fixedSize(t *analysis.Type) (size int) {
	if t.Kind != analysis.Struct {
		return t.Size
	}
	for _, member := range t.Members {
		if !member.IsRuntimeArray() {
			size = max(size, member.Offset+member.Size)
		}
	}
	return size
}

// planElement returns the plan for each element of a list, and how many of Go's values it takes.
func (m *Mapper) planElement(t *analysis.Type, host reflect.Type) (p *plan, per int) {
	scalar := ScalarOf(host)
	if scalar == 0 || !isNumbers(t.Elem) {
		return m.planOf(t.Elem, host), 1
	}
	p, number := &plan{exact: true}, wholePlan(int(host.Size()))
	for offset, leaf := range t.Elem.Leaves() {
		if leaf != scalar {
			return nil, 1
		}
		p.add(number, per*int(host.Size()), offset)
		per++
	}
	return p, per
}

func (m *Mapper) planList(t *analysis.Type, host reflect.Type) *plan {
	element, per := m.planElement(t, host.Elem())
	if element == nil || host.Len() != t.Len*per {
		return nil
	}
	stride := per * int(host.Elem().Size())
	if element.exact && stride == t.Stride {
		return wholePlan(t.Size)
	}
	p := &plan{exact: true}
	for i := range t.Len {
		p.add(element, i*stride, i*t.Stride)
	}
	return p
}

func (m *Mapper) planFields(t *analysis.Type, host reflect.Type) *plan {
	pairings, err := m.pair(t, host)
	if err != nil {
		return nil
	}
	named := 0
	for field := range host.Fields() {
		if field.Name != "_" {
			named++
		}
	}
	p := &plan{exact: len(pairings) == named && named == t.Parts() && isPlainData(host)}
	for _, pair := range pairings {
		field, part := host.Field(pair.field), t.Part(pair.part)
		inner := m.planOf(part.Type, field.Type)
		if inner == nil {
			return nil
		}
		p.add(inner, int(field.Offset), part.Offset)
	}
	return p
}

// MemoryOf returns the bytes of a slice's elements, or of a value that has an address.
func MemoryOf(v reflect.Value) []byte {
	if v.Kind() == reflect.Slice {
		return unsafe.Slice((*byte)(v.UnsafePointer()), v.Len()*int(v.Type().Elem().Size()))
	}
	return unsafe.Slice((*byte)(v.Addr().UnsafePointer()), v.Type().Size())
}

// transfer copies count values that lie at those strides, to the shader's memory or from it.
func (p *plan) transfer(host, shader []byte, hostStride, shaderStride, count int, toShader bool) {
	spans := p.spans
	if p.exact && hostStride == shaderStride && len(spans) == 1 && count > 0 {
		spans, count = []span{{spans[0].host, spans[0].shader, (count-1)*hostStride + spans[0].size}}, 1
	}
	for i := range count {
		for _, s := range spans {
			from, to := shader[i*shaderStride+s.shader:][:s.size], host[i*hostStride+s.host:][:s.size]
			if toShader {
				from, to = to, from
			}
			copy(to, from)
		}
	}
}

// CheckSameLayout returns an error unless a slice of a Go type is, byte for byte, what a block
// holds: the elements of its only array, one value of the whole block, or just its numbers.
func (m *Mapper) CheckSameLayout(block *analysis.Type, host reflect.Type) error {
	if scalar := ScalarOf(host); host == reflect.TypeFor[byte]() || scalar != 0 && isDense(block, scalar) {
		return nil
	}
	t, p := block, m.planOf(block, host)
	isOneArray := len(block.Members) == 1 && block.Part(0).Kind == analysis.Array && block.Part(0).Offset == 0
	if isOneArray && (p == nil || !p.exact || endless(block)) { // a generated type has a plan for any block that is only a runtime array
		array := block.Part(0).Type
		if t, p = array.Elem, m.planOf(array.Elem, host); p != nil && int(host.Size()) != array.Stride {
			return fmt.Errorf("a %v takes %d bytes, but the shader's elements are %d apart", host, host.Size(), array.Stride)
		}
	}
	if p != nil && p.exact {
		return nil
	}
	return fmt.Errorf("a %v does not have the shader's layout%s", host, m.difference(t, host))
}

// isDense reports whether a type is numbers of one type, with no padding between them.
func isDense(t *analysis.Type, scalar eval.Scalar) bool {
	size := analysis.Bytes(scalar)
	switch {
	case t.IsList():
		return t.Stride == t.Elem.Slots*size && isDense(t.Elem, scalar)
	case t.Kind == analysis.Struct:
		return !slices.ContainsFunc(t.Members, func(m analysis.Member) bool { return m.Offset != m.Slot*size || !isDense(m.Type, scalar) })
	}
	return t.Kind == analysis.Number && t.Scalar == scalar
}

// difference names the first field in which two layouts differ, if it can.
func (m *Mapper) difference(t *analysis.Type, host reflect.Type) string {
	if t.Kind == analysis.Number {
		return ", which has " + typeName(t.Scalar)
	} else if t.Kind != analysis.Struct || host.Kind() != reflect.Struct || hasShaderLayout(host) {
		return ""
	}
	pairings, err := m.pair(t, host)
	if err != nil {
		return ": " + err.Error()
	}
	for _, pair := range pairings {
		field, part := host.Field(pair.field), t.Part(pair.part)
		if int(field.Offset) != part.Offset {
			return fmt.Sprintf(": %s is at byte %d, and must be at byte %d", field.Name, field.Offset, part.Offset)
		} else if p := m.planOf(part.Type, field.Type); p == nil || !p.exact {
			return fmt.Sprintf(" in %s%s", field.Name, m.difference(part.Type, field.Type))
		}
	}
	return ": its fields and the shader's members do not pair up one to one"
}
