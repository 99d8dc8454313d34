package initial

import (
	"cmp"
	"go/ast"
	"go/types"
	"math"

	"github.com/goshade/goshade/internal/front/golang/generic"
)

// Value is a Go value, or the memory that holds one. Its type is known from elsewhere.
type Value struct {
	// Bits has a bool as 0 or 1, an integer extended to 64 bits, or a float as a float64.
	Bits   uint64
	Text   string
	Parts  []Value // the fields of a struct, or the elements of an array or a slice
	Target *Value  // of a pointer
	Func   *Func

	Unknown *Reason
	owns    bool // Parts are within the value, as a slice's are not
	grown   bool // append chose the slice's capacity, and Go may choose another
}

// Func is a function value.
type Func struct {
	// Declared is the function or the method. For a literal it is the one around it, or nil.
	Declared *types.Func
	TypeArgs []types.Type
	Receiver *Value // of a method value
	// Unbound is set for a method expression, whose first argument decides what is called.
	Unbound bool

	Literal  *ast.FuncLit
	Captured []Capture

	bindings generic.Bindings
	yield    func(args []Value) bool // the body of a loop that ranges over a function
}

// Capture is a variable that a literal shares with the function around it.
type Capture struct {
	Variable *types.Var
	Storage  *Value
}

// Composite returns a struct or an array.
func Composite(parts []Value) Value { return Value{Parts: parts, owns: true} }

// Float returns a float.
func Float(x float64) Value { return Value{Bits: math.Float64bits(x)} }

// Float returns the number that a float holds.
func (v *Value) Float() float64 { return math.Float64frombits(v.Bits) }

func boolean(holds bool) Value {
	if holds {
		return Value{Bits: 1}
	}
	return Value{}
}

func integer(n int) Value { return Value{Bits: uint64(n)} }

// Backing returns the elements of a slice up to its capacity, as far as the language fixes that.
func (v *Value) Backing() []Value {
	if v.grown {
		return v.Parts
	}
	return v.Parts[:cap(v.Parts)]
}

func (v *Value) isNil() bool { return v.Parts == nil && v.Target == nil && v.Func == nil }

// walk visits all the memory that can be reached from a value and has not been seen.
func walk(start *Value, seen map[*Value]bool, visit func(*Value)) {
	for stack := []*Value{start}; len(stack) > 0; {
		v := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; v == nil || seen[v] {
			continue
		}
		if visit(v); v.isNil() {
			continue
		}
		seen[v], stack = true, append(stack, v.Target)
		for i := range cap(v.Parts) {
			stack = append(stack, &v.Parts[:i+1][i])
		}
		if v.Func != nil {
			stack = append(stack, v.Func.Receiver)
			for _, captured := range v.Func.Captured {
				stack = append(stack, captured.Storage)
			}
		}
	}
}

// forget marks a variable as unknown and, if deep is set, all that it refers to.
func forget(v *Value, reason *Reason, deep bool) {
	switch {
	case v == nil:
	case deep:
		walk(v, map[*Value]bool{}, func(part *Value) { part.Unknown = cmp.Or(part.Unknown, reason) })
	default:
		v.Unknown = cmp.Or(v.Unknown, reason)
		for i := 0; v.owns && i < len(v.Parts); i++ {
			forget(&v.Parts[i], reason, false)
		}
	}
}

// known returns v, unless it is unknown.
func known(v *Value) *Value {
	if v.Unknown != nil {
		panic(v.Unknown)
	}
	return v
}

// load returns a copy of what is in memory.
func (f *frame) load(v *Value) Value {
	copied := *known(v)
	if v.owns {
		copied.Parts = f.allocate(len(v.Parts), len(v.Parts))
		for i := range v.Parts {
			copied.Parts[i] = f.load(&v.Parts[i])
		}
	}
	return copied
}

// store writes to memory a value that nothing else holds. Pointers into the memory stay valid.
func (f *frame) store(to *Value, v Value) {
	if !known(to).owns || !v.owns || len(to.Parts) != len(v.Parts) {
		*to = v
		return
	}
	for i := range v.Parts {
		f.store(&to.Parts[i], v.Parts[i])
	}
}

func (f *frame) allocate(length, capacity int) []Value {
	f.spend(stepsPerElement * min(capacity, maxSteps))
	return make([]Value, length, capacity)
}

func (f *frame) zero(t types.Type) Value {
	switch t := t.Underlying().(type) {
	case *types.Array:
		return Composite(f.zeros(t.Elem(), int(min(t.Len(), maxSteps))))
	case *types.Struct:
		parts := f.allocate(t.NumFields(), t.NumFields())
		for i := range parts {
			parts[i] = f.zero(t.Field(i).Type())
		}
		return Composite(parts)
	}
	return Value{}
}

func (f *frame) zeros(t types.Type, count int) []Value {
	parts := f.allocate(count, count)
	for i := range parts {
		if parts[i] = f.zero(t); !parts[i].owns {
			break
		}
	}
	return parts
}
