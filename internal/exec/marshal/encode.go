// Package marshal converts between Go or JSON values and the bytes that a shader sees.
package marshal

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/spv/analysis"
)

// maxDepth bounds a chain of buffer references, so that a cycle is an error.
const maxDepth = 10000

// unwrap follows pointers and interfaces, and parses JSON. The result is invalid for nil.
func unwrap(v reflect.Value) (reflect.Value, error) {
	for range maxDepth {
		switch {
		case v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface:
			v = v.Elem()
		case v.Kind() == reflect.Slice && v.Type() == reflect.TypeFor[json.RawMessage]():
			var parsed any
			err := Parse(v.Bytes(), &parsed)
			return reflect.ValueOf(parsed), err
		default:
			return v, nil
		}
	}
	return v, errors.New("it points to itself")
}

func isList(v reflect.Value) bool { return v.Kind() == reflect.Slice || v.Kind() == reflect.Array }

func isBytes(v reflect.Value) bool {
	return v.Kind() == reflect.Slice && v.Type() == reflect.TypeFor[[]byte]()
}

// List returns the elements of a slice, an array or a JSON list.
func List(value any) (elements []any, err error) {
	v, err := unwrap(reflect.ValueOf(value))
	if err != nil {
		return nil, err
	}
	if !isList(v) || isBytes(v) {
		return nil, fmt.Errorf("expected a list, but got %s", describe(v))
	}
	for i := range v.Len() {
		elements = append(elements, v.Index(i).Interface())
	}
	return elements, nil
}

func describe(v reflect.Value) string {
	switch {
	case !v.IsValid():
		return "nothing"
	case isBytes(v):
		return "bytes"
	case isList(v):
		return "a list"
	case v.Kind() == reflect.Map:
		return "an object"
	case v.Kind() == reflect.Struct:
		return "a " + v.Type().String()
	case v.Kind() == reflect.String && v.Type() != reflect.TypeFor[json.Number]():
		return fmt.Sprintf("%q", v)
	}
	return fmt.Sprint(v)
}

// Encode writes a value into a buffer, which grows to hold it. What buffer references
// point to is added to the job's buffers. It returns the length of any runtime array.
func (m *Mapper) Encode(j *job.Job, buffer *job.Buffer, offset int, t *analysis.Type, value any) (length int, err error) {
	e := encoder{Mapper: m, job: j, buffer: buffer}
	if v := reflect.ValueOf(value); !isBytes(v) {
		err = e.grow(int64(offset) + int64(t.Size))
	}
	if err == nil && value != nil {
		err = e.encode(offset, t, reflect.ValueOf(value))
	}
	return e.length, err
}

type encoder struct {
	*Mapper
	job           *job.Job
	buffer        *job.Buffer
	depth, length int
}

func (e *encoder) grow(size int64) error {
	if size >= job.MaxBytes {
		return errors.New("it would take 2 GiB or more")
	}
	if more := int(size) - len(e.buffer.Data); more > 0 {
		e.buffer.Data = append(e.buffer.Data, make([]byte, more)...)
	}
	return nil
}

func (e *encoder) encode(offset int, t *analysis.Type, v reflect.Value) error {
	v, err := unwrap(v)
	switch {
	case err != nil || !v.IsValid() && t.Kind != analysis.Number: // null is no number, because some writers put it for NaN
		return err
	case t.Kind == analysis.Pointer:
		return e.reference(offset, t.Elem, v)
	case isBytes(v):
		return e.raw(offset, t, v.Bytes())
	case t.Kind == analysis.Number && v.Kind() != reflect.Struct:
		bits, err := number(t.Scalar, v)
		job.Put(e.buffer.Data[offset:], t.Size, bits)
		return err
	case hasShaderLayout(v.Type()):
		p := e.planOf(t, v.Type())
		if p == nil {
			return fmt.Errorf("%v was generated for another type", v.Type())
		}
		p.transfer(MemoryOf(addressable(v)), e.buffer.Data[offset:], 0, 0, 1, true)
		return nil
	case t.Kind == analysis.Number:
		return fmt.Errorf("expected a number, but got %s", describe(v))
	case v.Kind() == reflect.Struct && t.Kind != analysis.Array && !isOnlyVector(t, v.Type()):
		return e.fields(offset, t, v)
	case t.Kind == analysis.Struct:
		return e.members(offset, t, v)
	case t.IsList():
		return e.elements(offset, t, v)
	}
	return errors.New("its type cannot be given a value")
}

// endless reports whether a type is, or ends with, a runtime array.
func endless(t *analysis.Type) bool {
	if n := len(t.Members); n > 0 {
		return endless(t.Members[n-1].Type)
	}
	return t.Kind == analysis.Array && t.Len == 0
}

func (e *encoder) raw(offset int, t *analysis.Type, data []byte) error {
	isWhole := offset == 0 && t.Kind == analysis.Struct
	if len(data) > t.Step() && !isWhole && !endless(t) {
		return fmt.Errorf("%d bytes do not fit in its %d", len(data), t.Step())
	}
	if err := e.grow(int64(offset) + int64(len(data))); err != nil {
		return err
	}
	if copy(e.buffer.Data[offset:], data); t.Kind == analysis.Array {
		e.length = len(data) / max(t.Stride, 1)
	}
	return nil
}

func (e *encoder) reference(offset int, pointee *analysis.Type, v reflect.Value) error {
	if e.depth == maxDepth {
		return fmt.Errorf("its references go more than %d deep; is there a cycle?", maxDepth)
	}
	target := encoder{Mapper: e.Mapper, job: e.job, buffer: &job.Buffer{Name: "a buffer that " + e.buffer.Name + " refers to", Writable: true}, depth: e.depth + 1}
	if e.depth > 0 {
		target.buffer.Name = e.buffer.Name
	}
	e.buffer.Links = append(e.buffer.Links, job.Link{Offset: offset, Target: len(e.job.Buffers)})
	e.job.Buffers = append(e.job.Buffers, target.buffer)
	if err := target.grow(int64(pointee.Size)); err != nil {
		return err
	}
	return target.encode(0, pointee, v)
}

func (e *encoder) part(offset int, t *analysis.Type, i int, v reflect.Value) error {
	part := t.Part(i)
	return inPart(t, i, e.encode(offset+part.Offset, part.Type, v))
}

func (e *encoder) fields(offset int, t *analysis.Type, v reflect.Value) error {
	if t.Kind == analysis.Matrix && v.NumField() == t.Slots { // a field for each number
		t = flatten(t)
	}
	pairings, err := e.pair(t, v.Type())
	v = addressable(v)
	for i := 0; i < len(pairings) && err == nil; i++ {
		err = e.part(offset, t, pairings[i].part, Field(v, pairings[i].field))
	}
	return err
}

func (e *encoder) entries(offset int, t *analysis.Type, v reflect.Value) error {
	keys, given := v.MapKeys(), map[int]bool{}
	slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
	for _, key := range keys {
		member, err := e.findMember(t, key.String())
		if err != nil {
			return err
		} else if given[member] {
			return fmt.Errorf("the member %s is given twice", memberName(t, member))
		}
		given[member] = true
		if err := e.part(offset, t, member, v.MapIndex(key)); err != nil {
			return err
		}
	}
	return nil
}

func (e *encoder) members(offset int, t *analysis.Type, v reflect.Value) error {
	switch {
	case v.Kind() == reflect.Map && v.Type().Key().Kind() == reflect.String:
		return e.entries(offset, t, v)
	case len(t.Members) == 1:
		return e.part(offset, t, 0, v)
	case isList(v) && v.Len() == len(t.Members):
		for i := range t.Members {
			if err := e.part(offset, t, i, v.Index(i)); err != nil {
				return err
			}
		}
		return nil
	}
	return fmt.Errorf("expected the members %s, but got %s", strings.Join(slices.Collect(memberNames(t)), ", "), describe(v))
}

func (e *encoder) elements(offset int, t *analysis.Type, v reflect.Value) (err error) {
	if !isList(v) {
		return fmt.Errorf("expected a list, but got %s", describe(v))
	}
	count, at := v.Len(), v.Index
	per := 1 // values for each element
	if count > 0 && isNumbers(t.Elem) {
		if first, _ := unwrap(at(0)); isNumber(first) {
			per = t.Elem.Slots
		}
	}
	switch {
	case t.Len == 0 && count%per != 0:
		return fmt.Errorf("%d numbers are not a multiple of the %d in each element", count, per)
	case t.Len == 0:
		if err := e.grow(int64(offset) + int64(count/per)*int64(t.Stride)); err != nil {
			return err
		}
	case count > t.Len*per || count < t.Len*per && (t.Kind != analysis.Array || count%per != 0):
		return fmt.Errorf("expected %d values, but got %d", t.Len*per, count)
	}
	if p, _ := e.planElement(t, v.Type().Elem()); p != nil {
		p.transfer(MemoryOf(addressable(v)), e.buffer.Data[offset:], per*int(v.Type().Elem().Size()), t.Stride, count/per, true)
		e.length = count / per
		return nil
	}
	for i := range count / per {
		if per == 1 {
			err = e.part(offset, t, i, at(i))
		} else {
			err = inPart(t, i, eachLeaf(t.Elem, func(leaf, place int, number *analysis.Type) error {
				return e.encode(offset+i*t.Stride+place, number, at(i*per+leaf))
			}))
		}
		if err != nil {
			return err
		}
	}
	e.length = count / per
	return nil
}

// isNumbers reports whether a flat list of numbers can stand for values of the type.
func isNumbers(t *analysis.Type) bool {
	return t.IsList() && t.Len > 0 && (t.Elem.Kind == analysis.Number || isNumbers(t.Elem))
}

// flatten views a type for which isNumbers holds as a struct of its numbers.
func flatten(t *analysis.Type) *analysis.Type {
	flat := &analysis.Type{Kind: analysis.Struct, Size: t.Size, Slots: t.Slots}
	for offset, scalar := range t.Leaves() {
		flat.Members = append(flat.Members, analysis.Member{Part: analysis.Part{Type: analysis.NumberType(scalar), Offset: offset}})
	}
	return flat
}

// eachLeaf visits the numbers in a type for which isNumbers holds.
func eachLeaf(t *analysis.Type, visit func(leaf, offset int, number *analysis.Type) error) error {
	number, leaf := t, 0
	for number.Kind != analysis.Number {
		number = number.Elem
	}
	for offset := range t.Leaves() {
		if err := visit(leaf, offset, number); err != nil {
			return err
		}
		leaf++
	}
	return nil
}
