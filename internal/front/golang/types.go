package golang

import (
	"go/token"
	"go/types"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

type kind uint8

const (
	kindBool kind = iota
	kindInt
	kindFloat
	kindVector
	kindMatrix
	kindArray
	kindStruct
	kindPointer
	kindSlice
	kindHandle // a texture or an image
)

// maxScalars bounds the size of a type, so that lengths and offsets fit 32 bits.
const maxScalars = 1 << 27

// unsized is the length of a buffer's array.
const unsized = -1

// typ is a Go type with no type parameters left in it. Identical types share one.
type typ struct {
	source types.Type
	serial int
	kind   kind
	// id is zero for a type with nothing in it, such as struct{}, and for one that refers.
	id ir.ID
	// refers is set for pointers, slices, handles and what holds them. A value of such a type
	// is a place that is known at compile time.
	refers  bool
	problem string // why shaders cannot use the type

	elem     *typ
	length   int
	fields   []field // of a struct or a vector, parallel to the source's
	scalars  int
	hasArray bool
	stored   *typ // the same with Go's offsets declared, for buffers; made on first use
}

type field struct {
	t      *typ // nil for a blank field, which is only padding
	member int  // its index in the IR type, if t.id is not zero
}

func (f field) exists() bool { return f.t != nil && f.t.id != 0 }

// parts returns the types of a composite's members in the IR.
func (t *typ) parts() (parts []*typ) {
	for _, field := range t.fields {
		if field.exists() {
			parts = append(parts, field.t)
		}
	}
	for range t.length {
		parts = append(parts, t.elem)
	}
	return parts
}

func (t *typ) structure() *types.Struct { return t.source.Underlying().(*types.Struct) }

type typeTable struct {
	bySource map[types.Type]*typ
	byShape  map[string][]*typ
	count    int
}

func newTypeTable() typeTable {
	return typeTable{bySource: map[types.Type]*typ{}, byShape: map[string][]*typ{}}
}

// derive returns a copy of t with an identity of its own.
func (table *typeTable) derive(t typ) *typ {
	table.count++
	t.serial, t.stored = table.count, nil
	return &t
}

func (c *compiler) basic(kind types.BasicKind) *typ { return c.lookUp(types.Typ[kind]) }

// usable returns the type, or fails if it is outside the subset.
func (c *compiler) usable(source types.Type, pos token.Pos, notes ...note) *typ {
	t := c.lookUp(source)
	if t.problem != "" {
		c.failWith(notes, pos, "a shader cannot use %s: %s", c.spell(source), t.problem)
	}
	return t
}

func (c *compiler) lookUp(source types.Type) *typ {
	if t := c.types.bySource[source]; t != nil {
		return t
	}
	if plain := types.Default(types.Unalias(source)); plain != source {
		return c.lookUp(plain)
	}
	key := shapeOf(source)
	for _, t := range c.types.byShape[key] {
		if types.Identical(t.source, source) {
			c.types.bySource[source] = t
			return t
		}
	}
	t := c.types.derive(typ{source: source})
	c.types.bySource[source], c.types.byShape[key] = t, append(c.types.byShape[key], t)
	c.describe(t)
	return t
}

// shapeOf returns a string that is the same for identical types.
func shapeOf(source types.Type) string {
	switch source := types.Unalias(source).(type) {
	case *types.Named:
		return source.Obj().Name()
	case *types.Pointer:
		return "*" + shapeOf(source.Elem())
	case *types.Array:
		return "#" + shapeOf(source.Elem())
	case *types.Slice:
		return ":" + shapeOf(source.Elem())
	}
	return ""
}

func (c *compiler) describe(t *typ) {
	special := c.special[t.source.Underlying()]
	switch source := t.source.Underlying().(type) {
	case *types.Basic:
		c.describeBasic(t, source)
	case *types.Pointer:
		c.describeReference(t, kindPointer, source.Elem())
	case *types.Slice:
		c.describeReference(t, kindSlice, source.Elem())
	case *types.Array:
		c.describeArray(t, source, special == "matrix")
	case *types.Struct:
		if special == "" || special == "vector" {
			c.describeStruct(t, source, special == "vector")
		} else {
			t.kind, t.refers = kindHandle, true
		}
	case *types.Map:
		t.problem = "maps need allocation; use an array, or a slice of a buffer"
	case *types.Chan:
		t.problem = "a device has no channels; use shared memory with Barrier, or atomics"
	case *types.Signature:
		t.problem = "a device has no function values; call a function by name, or pass a value whose type parameter has the method"
	default:
		t.problem = "interfaces need dynamic dispatch; use a type parameter with the interface as its constraint"
	}
}

func (c *compiler) describeBasic(t *typ, source *types.Basic) {
	t.scalars = 1
	switch info := source.Info(); {
	case info&types.IsBoolean != 0:
		t.kind, t.id = kindBool, c.m.Bool()
	case isWordSized(source):
		t.kind, t.id = kindInt, c.m.Int(32, info&types.IsUnsigned == 0)
	case info&types.IsInteger != 0:
		t.kind, t.id = kindInt, c.m.Int(8*int(hostSizes().Sizeof(source)), info&types.IsUnsigned == 0)
	case info&types.IsFloat != 0:
		t.kind, t.id = kindFloat, c.m.Float(8*int(hostSizes().Sizeof(source)))
	case info&types.IsComplex != 0:
		t.problem = "a device has no complex numbers; use gpu.Vec2"
	case info&types.IsString != 0:
		t.problem = "a device has no strings; use an integer constant, or an array of numbers"
	default:
		t.problem = "a device has no addresses; use an index into an array or a buffer"
	}
}

func isWordSized(source types.Type) bool {
	basic, ok := source.Underlying().(*types.Basic)
	return ok && (basic.Kind() == types.Int || basic.Kind() == types.Uint || basic.Kind() == types.Uintptr)
}

func (c *compiler) describeReference(t *typ, kind kind, elem types.Type) {
	t.kind, t.refers = kind, true // before the element, which may lead back here
	t.elem = c.lookUp(elem)
	t.problem = t.elem.problem
}

const tooLarge = "it has more than 2^27 numbers in it; use a slice of a buffer"

func (c *compiler) describeArray(t *typ, source *types.Array, isMatrix bool) {
	t.kind, t.elem = kindArray, c.lookUp(source.Elem())
	t.refers, t.problem = t.elem.refers, t.elem.problem
	if source.Len() > int64(maxScalars/max(t.elem.scalars, 1)) {
		t.problem = tooLarge
		return
	}
	t.length = int(source.Len())
	t.scalars, t.hasArray = t.length*t.elem.scalars, !isMatrix
	if isMatrix {
		t.kind, t.id = kindMatrix, c.m.Matrix(t.elem.id, t.length)
	} else if t.length > 0 && t.elem.id != 0 {
		t.id = c.m.Intern(grammar.OpTypeArray, 0, t.elem.id, c.m.ConstUint(uint32(t.length)))
	}
}

func (c *compiler) describeStruct(t *typ, source *types.Struct, isVector bool) {
	t.kind, t.fields = kindStruct, make([]field, source.NumFields())
	members := 0
	for i := range t.fields {
		variable := source.Field(i)
		if variable.Name() == "_" {
			// In gpu's own types, a blank field stands for what only native code has.
			t.refers = t.refers || c.origins[variable.Pkg()] == fromCarried
			continue
		}
		part := c.lookUp(variable.Type())
		if t.fields[i] = (field{part, members}); part.id != 0 {
			members++
		}
		t.refers, t.hasArray, t.scalars = t.refers || part.refers, t.hasArray || part.hasArray, t.scalars+part.scalars
		if t.problem == "" && part.problem != "" {
			t.problem = "its field " + variable.Name() + " is " + c.spell(variable.Type()) + ", and " + part.problem
		}
	}
	switch {
	case t.scalars > maxScalars:
		t.problem = tooLarge
	case isVector:
		t.kind, t.id = kindVector, c.m.Vector(t.fields[0].t.id, members)
	case members > 0 && !t.refers && t.problem == "":
		c.defineStruct(t)
	}
}

// defineStruct gives a struct type an IR type of its own.
func (c *compiler) defineStruct(t *typ) {
	t.id = c.m.Add(grammar.OpTypeStruct, 0, idsOf(t.parts())...)
	if named, ok := t.source.(*types.Named); ok {
		c.m.Name(t.id, named.Obj().Name())
	}
	for i, field := range t.fields {
		if field.exists() {
			c.m.MemberName(t.id, field.member, t.structure().Field(i).Name())
		}
	}
}

func idsOf(list []*typ) []ir.ID {
	ids := make([]ir.ID, len(list))
	for i, t := range list {
		ids[i] = t.id
	}
	return ids
}
