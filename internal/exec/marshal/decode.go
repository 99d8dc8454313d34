package marshal

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/spv/analysis"
)

// Value is a typed place in memory.
type Value struct {
	Type    *analysis.Type
	Data    []byte        // from the value's start to the end of its buffer
	Buffers []*job.Buffer // that references may lead to
}

// Part returns a member or an element.
func (v Value) Part(i int) Value {
	part := v.Type.Part(i)
	return Value{part.Type, v.Data[min(part.Offset, len(v.Data)):], v.Buffers}
}

func (v Value) parts() int {
	if t := v.Type; t.Kind == analysis.Array && t.Len == 0 && len(v.Data) >= t.Elem.Size {
		return (len(v.Data)-t.Elem.Size)/max(t.Stride, 1) + 1
	}
	return v.Type.Parts()
}

// bits reads a number. One that lies past the end of a view that the shader does not use is zero.
func (v Value) bits() uint64 {
	if len(v.Data) < v.Type.Size {
		return 0
	}
	return job.Get(v.Data, v.Type.Size)
}

// pointee follows a reference, if it leads into a buffer.
func (v Value) pointee() (Value, bool) {
	for _, buffer := range v.Buffers {
		if offset := v.bits() - buffer.Address; buffer.Address != 0 && offset < uint64(max(len(buffer.Data), 1)) {
			return Value{v.Type.Elem, buffer.Data[offset:], v.Buffers}, true
		}
	}
	return Value{}, false
}

// follow is pointee for a reference that has not been met before.
func (v Value) follow(met map[uint64]bool) (Value, bool) {
	pointee, found := v.pointee()
	if !found || met[v.bits()] || len(met) >= maxDepth {
		return Value{}, false
	}
	met[v.bits()] = true
	return pointee, true
}

// Bytes returns the value's memory. That of a block is all of its buffer.
func (v Value) Bytes() []byte {
	if v.Type.Kind == analysis.Struct || endless(v.Type) {
		return v.Data
	}
	return v.Data[:min(v.Type.Size, len(v.Data))]
}

// generic returns what decoding the value's JSON into an interface would, but an integer
// that a float64 cannot hold is an int64 or a uint64.
func (v Value) generic(met map[uint64]bool) any {
	switch t := v.Type; {
	case t.Kind == analysis.Number:
		return genericNumber(t.Scalar, v.bits())
	case t.Kind == analysis.Pointer && v.bits() != 0:
		if pointee, found := v.follow(met); found {
			return pointee.generic(met)
		}
		return genericNumber(t.Scalar, v.bits())
	case t.Kind == analysis.Struct:
		members := make(map[string]any, len(t.Members))
		for i := range t.Members {
			members[memberName(t, i)] = v.Part(i).generic(met)
		}
		return members
	case t.IsList():
		elements := make([]any, v.parts())
		for i := range elements {
			elements[i] = v.Part(i).generic(met)
		}
		return elements
	}
	return nil
}

// Decode stores the value in what into points to.
func (v Value) Decode(into any) error {
	target := reflect.ValueOf(into)
	if target.Kind() != reflect.Pointer || target.IsNil() {
		return fmt.Errorf("it can only be read through a pointer that is not nil, and not into %T", into)
	}
	return new(decoder).decode(v, target.Elem(), 0)
}

// Update is Decode into the very memory that the value was encoded from: it makes no slice or pointer anew.
func (v Value) Update(target reflect.Value) error {
	return (&decoder{inPlace: true}).decode(v, target, 0)
}

type decoder struct {
	Mapper
	inPlace bool
}

func (d *decoder) decode(v Value, to reflect.Value, depth int) error {
	switch t := v.Type; {
	case depth > maxDepth:
		return fmt.Errorf("its references go more than %d deep; is there a cycle?", maxDepth)
	case to.Type() == reflect.TypeFor[json.RawMessage]():
		to.SetBytes(v.AppendJSON(nil))
	case to.Kind() == reflect.Interface && to.NumMethod() == 0:
		to.Set(reflect.ValueOf(new(v.generic(map[uint64]bool{}))).Elem())
	case t.Kind == analysis.Pointer && !to.CanUint():
		to.SetZero()
		if pointee, found := v.pointee(); found {
			return d.decode(pointee, to, depth+1)
		} else if v.bits() != 0 {
			return fmt.Errorf("the address %#x is not in any buffer", v.bits())
		}
	case to.Kind() == reflect.Pointer:
		if !d.inPlace || to.IsNil() {
			to.Set(reflect.New(to.Type().Elem()))
		}
		return d.decode(v, to.Elem(), depth+1)
	case isBytes(to) && d.inPlace:
		copy(to.Bytes(), v.Bytes())
	case isBytes(to):
		to.SetBytes(slices.Clone(v.Bytes()))
	case hasShaderLayout(to.Type()):
		p := d.planOf(t, to.Type())
		if p == nil || len(v.Data) < t.Size {
			return fmt.Errorf("%v was generated for another type", to.Type())
		}
		p.transfer(MemoryOf(to), v.Data, 0, 0, 1, false)
	case t.Scalar != 0:
		return setNumber(to, t.Scalar, v.bits())
	case t.Kind == analysis.Struct && to.Kind() == reflect.Map && to.Type().Key().Kind() == reflect.String:
		return d.entries(v, to, depth)
	case to.Kind() == reflect.Struct && t.Kind != analysis.Array && !isOnlyVector(t, to.Type()):
		return d.fields(v, to, depth)
	case t.Kind == analysis.Struct && len(t.Members) == 1:
		return inPart(t, 0, d.decode(v.Part(0), to, depth))
	case t.IsList() && isList(to):
		return d.elements(v, to, depth)
	case t.IsList():
		return errors.New("a list cannot be read into a " + to.Type().String())
	default:
		return fmt.Errorf("a struct of %d members cannot be read into a %v", len(t.Members), to.Type())
	}
	return nil
}

func (d *decoder) entries(v Value, to reflect.Value, depth int) error {
	if to.IsNil() {
		to.Set(reflect.MakeMap(to.Type()))
	}
	for i := range v.Type.Members {
		entry := reflect.New(to.Type().Elem()).Elem()
		if err := d.decode(v.Part(i), entry, depth); err != nil {
			return inPart(v.Type, i, err)
		}
		to.SetMapIndex(reflect.ValueOf(memberName(v.Type, i)).Convert(to.Type().Key()), entry)
	}
	return nil
}

func (d *decoder) fields(v Value, to reflect.Value, depth int) error {
	if t := v.Type; t.Kind == analysis.Matrix && to.NumField() == t.Slots { // a field for each number
		return d.fields(Value{flatten(t), v.Data, v.Buffers}, to, depth)
	}
	pairings, err := d.pair(v.Type, to.Type())
	for i := 0; i < len(pairings) && err == nil; i++ {
		pair := pairings[i]
		err = inPart(v.Type, pair.part, d.decode(v.Part(pair.part), Field(to, pair.field), depth))
	}
	return err
}

func (d *decoder) elements(v Value, to reflect.Value, depth int) (err error) {
	t, count, per, host := v.Type, v.parts(), 1, to.Type().Elem()
	if isNumbers(t.Elem) && isNumber(reflect.Zero(host)) {
		per = t.Elem.Slots
	}
	if to.Kind() == reflect.Slice && !d.inPlace {
		fresh := reflect.MakeSlice(to.Type(), count*per, count*per)
		if host.Kind() == reflect.Struct { // fields that the shader lacks keep their values
			reflect.Copy(fresh, to)
		}
		to.Set(fresh)
	}
	if to.Len() != count*per {
		return fmt.Errorf("its %d values cannot be read into a %v", count*per, to.Type())
	}
	if p, _ := d.planElement(t, host); p != nil && len(v.Data) >= t.Size {
		p.transfer(MemoryOf(to), v.Data, per*int(host.Size()), t.Stride, count, false)
		return nil
	}
	for i := 0; i < count && err == nil; i++ {
		element := v.Part(i)
		if per == 1 {
			err = inPart(t, i, d.decode(element, to.Index(i), depth))
			continue
		}
		err = inPart(t, i, eachLeaf(t.Elem, func(leaf, offset int, number *analysis.Type) error {
			return setNumber(to.Index(i*per+leaf), number.Scalar, Value{Type: number, Data: element.Data[min(offset, len(element.Data)):]}.bits())
		}))
	}
	return err
}
