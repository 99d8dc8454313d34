package golang

import (
	"go/types"
	"strconv"

	"github.com/goshade/goshade/internal/base/diag"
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
	kindHandle // a texture, a sampler or an image
	kindString
	kindFunc
	kindNil
)

// maxScalars bounds the size of a type, so that lengths and offsets fit 32 bits.
const maxScalars = 1 << 27

// maxReferences bounds the references in an array, each of which is compiled apart.
const maxReferences = 1 << 12

// unsized is the length of a buffer's array.
const unsized = -1

// typ is a Go type with no type parameters left in it. Identical types share one.
type typ struct {
	source types.Type
	serial int
	kind   kind
	// id is zero for a type with nothing in it, such as struct{}, and for one that refers.
	id ir.ID
	// refers is set for pointers, slices, functions, handles and what holds them. See reference.go.
	refers bool
	// opaque is set for what only the host makes: handles, arrays of them, and the structs of built-ins.
	opaque  bool
	problem string // why shaders cannot use the type

	elem       *typ
	length     int
	fields     []field // of a struct or a vector, parallel to the source's
	scalars    int
	references int  // how many it holds
	hasArray   bool // of data
	hasString  bool
	stored     *typ // the same with Go's offsets declared, for buffers; made on first use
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

func (t *typ) isAggregate() bool {
	return t.refers && !t.opaque && (t.kind == kindStruct || t.kind == kindArray)
}

func (t *typ) structure() *types.Struct { return t.source.Underlying().(*types.Struct) }

func (t *typ) signature() *types.Signature { return t.source.Underlying().(*types.Signature) }

type typeTable struct {
	bySource  map[types.Type]*typ
	byHash    map[string][]*typ
	referring map[types.Type]bool
	count     int
}

func newTypeTable() typeTable {
	return typeTable{bySource: map[types.Type]*typ{}, byHash: map[string][]*typ{}, referring: map[types.Type]bool{}}
}

// derive returns a copy of t with an identity of its own.
func (table *typeTable) derive(t typ) *typ {
	table.count++
	t.serial, t.stored = table.count, nil
	return &t
}

func (c *compiler) basic(kind types.BasicKind) *typ { return c.lookUp(types.Typ[kind]) }

func (c *compiler) arrayOf(elem *typ, length int64, pos span) *typ {
	return c.usable(types.NewArray(elem.source, length), pos)
}

// usable returns the type, or fails if it is outside the subset.
func (c *compiler) usable(source types.Type, pos span, notes ...note) *typ {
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
	key := hashOf(source)
	for _, t := range c.types.byHash[key] {
		if types.Identical(t.source, source) {
			c.types.bySource[source] = t
			return t
		}
	}
	t := c.types.derive(typ{source: source})
	c.types.bySource[source], c.types.byHash[key] = t, append(c.types.byHash[key], t)
	c.describe(t)
	return t
}

// hashOf returns a string that is the same for identical types.
func hashOf(source types.Type) string {
	switch source := types.Unalias(source).(type) {
	case *types.Named:
		return source.Obj().Name()
	case *types.Pointer:
		return "*" + hashOf(source.Elem())
	case *types.Array:
		return "#" + hashOf(source.Elem())
	case *types.Slice:
		return ":" + hashOf(source.Elem())
	}
	return ""
}

func (c *compiler) describe(t *typ) {
	special := c.special[t.source.Underlying()]
	if t.refers = c.refers(t.source); t.refers { // before the parts, which may lead back here
		t.references = 1
	}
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
			t.kind, t.opaque = kindHandle, true
		}
	case *types.Map:
		t.problem = "maps need allocation; use an array, or a slice of a buffer"
	case *types.Chan:
		t.problem = "a device has no channels; use shared memory with Barrier, or atomics"
	case *types.Signature:
		t.kind = kindFunc
	default:
		t.problem = "interfaces need dynamic dispatch; use a type parameter with the interface as its constraint"
	}
}

// refers reports whether a type is or holds a reference.
func (c *compiler) refers(source types.Type) (found bool) {
	if known, seen := c.types.referring[source]; seen {
		return known
	}
	switch t := source.Underlying().(type) {
	case *types.Pointer, *types.Slice, *types.Signature:
		found = true
	case *types.Array:
		found = c.refers(t.Elem())
	case *types.Struct:
		for field := range t.Fields() {
			found = found || (field.Name() != "_" || c.origins[field.Pkg()] == fromCarried) && c.refers(field.Type())
		}
	}
	c.types.referring[source] = found
	return found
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
		t.kind, t.id, t.hasString = kindString, c.m.Vector(c.m.Int(32, true), 2), true
	case source.Kind() == types.UntypedNil:
		t.kind, t.refers = kindNil, true
	default:
		t.problem = "a device has no addresses; use an index into an array or a buffer"
	}
}

func isWordSized(source types.Type) bool {
	basic, ok := source.Underlying().(*types.Basic)
	return ok && (basic.Kind() == types.Int || basic.Kind() == types.Uint || basic.Kind() == types.Uintptr)
}

func (c *compiler) describeReference(t *typ, kind kind, elem types.Type) {
	t.kind = kind
	t.elem = c.lookUp(elem)
	t.problem = t.elem.problem
}

const tooLarge = "it has more than 2^27 numbers in it; use a slice of a buffer"

func (c *compiler) describeArray(t *typ, source *types.Array, isMatrix bool) {
	t.kind, t.elem = kindArray, c.lookUp(source.Elem())
	t.opaque, t.hasString, t.problem = t.elem.kind == kindHandle, t.elem.hasString, t.elem.problem
	if source.Len() > int64(maxScalars/max(t.elem.scalars, 1)) {
		t.problem = tooLarge
		return
	}
	t.length = int(source.Len())
	t.scalars, t.hasArray = t.length*t.elem.scalars, !isMatrix && !t.refers || t.elem.hasArray
	if t.references = t.length * t.elem.references; t.opaque {
		t.references = 1
	}
	switch {
	case t.references > maxReferences:
		t.problem = "it holds more than " + strconv.Itoa(maxReferences) + " pointers, slices and functions; store indexes"
	case isMatrix:
		t.kind, t.id = kindMatrix, c.m.Matrix(t.elem.id, t.length)
	case t.length > 0 && t.elem.id != 0:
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
			t.opaque = t.opaque || c.origins[variable.Pkg()] == fromCarried
			continue
		}
		part := c.lookUp(variable.Type())
		if t.fields[i] = (field{part, members}); part.id != 0 {
			members++
		}
		t.hasArray, t.hasString = t.hasArray || part.hasArray, t.hasString || part.hasString
		t.scalars, t.references = t.scalars+part.scalars, min(t.references+part.references, maxScalars)
		if t.problem == "" && part.problem != "" {
			t.problem = "its field " + variable.Name() + " is " + c.spell(variable.Type()) + ", and " + part.problem
		}
	}
	switch {
	case t.scalars > maxScalars:
		t.problem = tooLarge
	case members > maxMembers:
		t.problem = "it has more than the " + strconv.Itoa(maxMembers) + " fields that SPIR-V allows; use an array"
	case t.references > maxMembers:
		t.problem = "it holds more than " + strconv.Itoa(maxMembers) + " pointers, slices and functions; store indexes"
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
		c.m.SetPos(t.id, diag.Pos(named.Obj().Pos()))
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
