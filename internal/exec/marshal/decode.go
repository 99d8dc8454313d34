package marshal

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"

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

// Bytes returns the value's memory. That of a block is all of its buffer.
func (v Value) Bytes() []byte {
	if v.Type.Kind == analysis.Struct || endless(v.Type) {
		return v.Data
	}
	return v.Data[:min(v.Type.Size, len(v.Data))]
}

// AppendJSON appends the value as JSON. A reference is what it points to the first time
// that is met, and otherwise an address or null.
func (v Value) AppendJSON(text []byte) []byte { return v.appendJSON(text, map[uint64]bool{}) }

func (v Value) appendJSON(text []byte, met map[uint64]bool) []byte {
	switch t := v.Type; {
	case t.Kind == analysis.Number:
		return t.Scalar.AppendJSON(text, v.bits())
	case t.Kind == analysis.Pointer && v.bits() != 0:
		pointee, found := v.pointee()
		if !found || met[v.bits()] || len(met) >= maxDepth {
			return strconv.AppendUint(text, v.bits(), 10)
		}
		met[v.bits()] = true
		return pointee.appendJSON(text, met)
	case t.Kind != analysis.Struct && !t.IsList():
		return append(text, "null"...)
	}
	brackets := "[]"
	if v.Type.Kind == analysis.Struct {
		brackets = "{}"
	}
	text = append(text, brackets[0])
	for i := range v.parts() {
		if i > 0 {
			text = append(text, ", "...)
		}
		if v.Type.Kind == analysis.Struct {
			text = AppendKey(text, memberName(v.Type, i))
		}
		text = v.Part(i).appendJSON(text, met)
	}
	return append(text, brackets[1])
}

// AppendKey appends the name of a JSON object's member, and its colon.
func AppendKey(text []byte, name string) []byte {
	quoted, _ := json.Marshal(name) // a string always can be
	return append(append(text, quoted...), ": "...)
}

// Decode stores the value in what into points to.
func (v Value) Decode(into any) error {
	target := reflect.ValueOf(into)
	if target.Kind() != reflect.Pointer || target.IsNil() {
		return fmt.Errorf("it can only be read through a pointer that is not nil, and not into %T", into)
	}
	return v.decode(target.Elem(), 0)
}

func (v Value) decode(to reflect.Value, depth int) error {
	switch t := v.Type; {
	case depth > maxDepth:
		return fmt.Errorf("its references go more than %d deep; is there a cycle?", maxDepth)
	case to.Type() == reflect.TypeFor[json.RawMessage]():
		to.SetBytes(v.AppendJSON(nil))
	case to.Kind() == reflect.Interface || to.Kind() == reflect.Map:
		return json.Unmarshal(v.AppendJSON(nil), to.Addr().Interface())
	case t.Kind == analysis.Pointer && !to.CanUint():
		to.SetZero()
		if pointee, found := v.pointee(); found {
			return pointee.decode(to, depth+1)
		} else if v.bits() != 0 {
			return fmt.Errorf("the address %#x is not in any buffer", v.bits())
		}
	case to.Kind() == reflect.Pointer:
		to.Set(reflect.New(to.Type().Elem()))
		return v.decode(to.Elem(), depth+1)
	case isBytes(to):
		to.SetBytes(slices.Clone(v.Bytes()))
	case t.Scalar != 0:
		return setNumber(to, t.Scalar, v.bits())
	case t.Kind == analysis.Struct && to.Kind() == reflect.Struct && !isOnlyVector(t, to.Type()):
		return eachField(t, to, func(i int, field reflect.Value) error { return inPart(t, i, v.Part(i).decode(field, depth)) })
	case t.Kind == analysis.Struct && len(t.Members) == 1:
		return inPart(t, 0, v.Part(0).decode(to, depth))
	case t.IsList():
		return v.decodeElements(to, depth)
	default:
		return fmt.Errorf("a struct of %d members cannot be read into a %v", len(t.Members), to.Type())
	}
	return nil
}

func (v Value) decodeElements(to reflect.Value, depth int) (err error) {
	t, count, per := v.Type, v.parts(), 1
	if isList(to) && isNumbers(t.Elem) && isNumber(reflect.Zero(to.Type().Elem())) {
		per = t.Elem.Slots
	}
	if to.Kind() == reflect.Slice {
		to.Set(reflect.MakeSlice(to.Type(), count*per, count*per))
	}
	room, at, err := sequence(t, to)
	if err != nil {
		return errors.New("a list cannot be read into a " + to.Type().String())
	} else if room != count*per {
		return fmt.Errorf("its %d values cannot be read into a %v", count*per, to.Type())
	}
	for i := 0; i < count && err == nil; i++ {
		element := v.Part(i)
		if per == 1 {
			err = inPart(t, i, element.decode(at(i), depth))
			continue
		}
		err = inPart(t, i, eachLeaf(t.Elem, func(leaf, offset int, number *analysis.Type) error {
			return setNumber(at(i*per+leaf), number.Scalar, Value{Type: number, Data: element.Data[min(offset, len(element.Data)):]}.bits())
		}))
	}
	return err
}
