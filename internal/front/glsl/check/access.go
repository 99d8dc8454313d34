package check

import (
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/syntax"
	"github.com/goshade/goshade/internal/front/glsl/types"
)

var (
	pack420 = &need{Desktop: 420, Extensions: exts{dialect.ARB_shading_language_420pack}}
	shader5 = &need{Desktop: 400, ES: 320, Extensions: exts{
		dialect.ARB_gpu_shader5, dialect.EXT_gpu_shader5, dialect.OES_gpu_shader5, dialect.NV_gpu_shader5, dialect.ARB_bindless_texture}}
	runtimeResources = &need{Extensions: exts{dialect.EXT_nonuniform_qualifier, dialect.EXT_descriptor_heap}}
)

func (c *Checker) member(s *syntax.Expr) expr {
	object, name := c.expression(&s.Operands[0]), c.text(s.Name)
	if c.options.Record != nil {
		c.recordSelection(object.Type, s)
	}
	switch typ := object.Type; {
	case typ == types.Invalid || name == "":
		return expr{}
	case typ.IsScalar() || typ.IsVector() || typ.Kind() == types.KindLongVector:
		return c.swizzle(object, name, s.Pos)
	case typ.Kind() == types.KindReference && c.Types.Reference(typ).Block == types.Invalid:
		return c.errorf(s.Pos, "the block '%s' is declared but not yet defined", c.typeName(typ))
	case !typ.IsStruct() && typ.Kind() != types.KindReference:
		if name == "length" {
			return c.errorf(s.Pos, "'length' is a method: write length()")
		}
		return c.errorf(s.Pos, "%s has no member '%s'", c.typeName(typ), name)
	}
	members := c.Members(object.Type)
	index := findMember(members, name)
	if index < 0 {
		c.errorf(s.Pos, "%s has no member '%s'", c.typeName(object.Type), name)
		c.didYouMean(s.Pos, name, slices.Values(memberNames(members)))
		return expr{}
	}
	return c.selectMember(object, index, s.Pos)
}

func (c *Checker) selectMember(object expr, index int, pos diag.Pos) expr {
	member := &c.Members(object.Type)[index]
	e := program.NewExpr(program.Member, member.Type, pos).WithRef(uint32(index)).WithPrecision(member.Precision)
	if member.Flags.Has(unreadable) || object.Traits&program.Unreadable != 0 && object.Type.IsStruct() {
		e.Traits = program.Unreadable
	}
	if member.Builtin != nil {
		c.useBuiltinMember(member, pos)
	}
	if member.Type == types.Invalid {
		return expr{}
	}
	return c.operation(e, object)
}

// swizzleLetters gives each letter its component in the low two bits, and its set above them. Others have no set.
var swizzleLetters = [256]uint8{
	'x': 4, 'y': 5, 'z': 6, 'w': 7,
	'r': 8, 'g': 9, 'b': 10, 'a': 11,
	's': 12, 't': 13, 'p': 14, 'q': 15,
}

// selection reads a swizzle's letters, two bits for each.
func (c *Checker) selection(typ types.Type, letters string, pos diag.Pos) (selected uint32, ok bool) {
	set, length := swizzleLetters[letters[0]]>>2, c.Types.Length(typ).Value
	for i := range len(letters) {
		component, inSet := uint32(swizzleLetters[letters[i]]&3), set != 0 && swizzleLetters[letters[i]]>>2 == set
		switch {
		case (!inSet || len(letters) > 4) && strings.Trim(letters, "xyzwrgbastpq") != "":
			c.errorf(pos, "%s has no member '%s'", c.typeName(typ), letters)
		case len(letters) > 4:
			c.errorf(pos, "the swizzle '%s' has more than four components", letters)
		case !inSet:
			c.errorf(pos, "the swizzle '%s' mixes the sets xyzw, rgba and stpq", letters)
		case component >= length:
			c.errorf(pos, "%s has no component '%c'", c.typeName(typ), letters[i])
		default:
			selected |= component << (2 * i)
			continue
		}
		return 0, false
	}
	return selected, true
}

func (c *Checker) swizzle(vector expr, letters string, pos diag.Pos) expr {
	selected, ok := c.selection(vector.Type, letters, pos)
	if !ok || vector.Type.IsScalar() && c.Rules != dialect.Relaxed && !c.require(pack420, pos, "a swizzle of a scalar") ||
		len(letters) > 1 && vector.Type.Scalar().Bits() < 32 && !c.requireArithmetic(vector.Type, pos, "a swizzle of") {
		return expr{}
	}
	e := program.NewExpr(program.Swizzle, types.Vector(vector.Type.Scalar(), len(letters)), pos).WithRef(selected)
	e.Traits = vector.Traits & program.Unreadable
	return c.operation(e, vector)
}

func (c *Checker) index(s *syntax.Expr) expr {
	object, index := c.expression(&s.Operands[0]), c.lenientValue(&s.Operands[1])
	element, pos := c.Types.Element(object.Type), s.Operands[1].Pos
	switch {
	case object.Type == types.Invalid || index.Type == types.Invalid:
		return expr{}
	case !isInteger(index.Type):
		return c.errorIn(pos, "an index must be an integer, and this is %s", c.typeName(index.Type))
	case object.Type.Kind() == types.KindReference:
		return c.offsetReference(c.read(object), index, false, s.Pos)
	case element == types.Invalid:
		return c.errorf(s.Pos, "%s cannot be indexed", c.typeName(object.Type))
	case index.Kind == program.Constant:
		if !c.constantIndex(&object, c.integer(index), pos) {
			return expr{}
		}
	case c.needsPlace(element) && !c.origin(&object).isMemory:
		return c.errorIn(pos, "an array of %s takes a variable index only where it is named directly", c.typeName(element))
	default:
		c.variableIndex(&object, &index, pos)
	}
	if index.Type.Scalar().Bits() < 32 {
		index = c.convert(index, withBits(index.Type.Scalar(), 32))
	} else if index.Type == types.Uint && c.Pragmas&program.PromoteIndices != 0 && c.isRuntimeArray(&object) {
		index = c.convert(index, types.Uint64.Scalar()) // SPIR-V reads an index as signed
	}
	e := program.NewExpr(program.Index, element, s.Pos).WithPrecision(object.Precision).WithTraits(object.Traits & program.Unreadable)
	e = c.operation(e, object, index)
	e.Precision = object.Precision // even if that is none: the index has no say
	return e
}

// needsPlace reports whether no temporary can hold the type, as indexing a computed array would need.
func (c *Checker) needsPlace(typ types.Type) bool {
	return c.Types.Holds(typ, types.HoldsOpaque) && !c.bindless() || c.Types.IsBlock(c.Types.Base(typ))
}

func (c *Checker) constantIndex(object *expr, index int64, pos diag.Pos) bool {
	length := c.Types.Length(object.Type)
	switch {
	case index < 0:
		c.errorIn(pos, "the index %d is negative", index)
		return false
	case length.Spec == 0 && length.Value != 0 && index >= int64(length.Value):
		c.errorIn(pos, "the index %d is out of range for %s", index, c.typeName(object.Type))
		return false
	case c.Types.IsUnsized(object.Type) && !c.isRuntimeArray(object):
		if index >= MaxComponents/int64(c.Types.Summary(object.Type).Components) {
			c.errorIn(pos, "the index %d would give the array more than %d components", index, MaxComponents)
			return false
		}
		c.extend(object, uint32(index)+1, pos)
	}
	return true
}

// extend notes that an unsized array has at least that many elements.
func (c *Checker) extend(array *expr, length uint32, pos diag.Pos) {
	switch array.Kind {
	case program.Var:
		v := c.Variables[array.Ref]
		v.Extent = max(v.Extent, length)
		c.checkBuiltinLength(v.Builtin, v.Name, length, pos)
	case program.Member:
		member := &c.Members(c.Operand(array, 0).Type)[array.Ref]
		member.Extent = max(member.Extent, length)
		c.checkBuiltinLength(member.Builtin, member.Name, length, pos)
	}
}

// isRuntimeArray reports whether e is the unsized last member of a buffer block.
func (c *Checker) isRuntimeArray(e *expr) bool {
	if e.Kind != program.Member || !c.Types.IsUnsized(e.Type) {
		return false
	}
	block := c.Operand(e, 0).Type
	if block.Kind() == types.KindReference {
		block = c.Types.Reference(block).Block
	}
	return c.endsInRuntimeArray(c.Types.Struct(block)) && int(e.Ref) == len(c.Members(block))-1
}

func (c *Checker) endsInRuntimeArray(block *types.Struct) bool {
	return block.Block.Storage == types.Buffer || block.Block.Storage.IsHeap() ||
		block.Block.Storage == types.Uniform && c.Enabled.Has(dialect.EXT_uniform_buffer_unsized_array)
}

func (c *Checker) variableIndex(object, index *expr, pos diag.Pos) {
	if !object.Type.IsArray() {
		return
	}
	var v *program.Variable
	if object.Kind == program.Var {
		v = c.Variables[object.Ref]
	}
	if c.Types.IsUnsized(object.Type) && !c.isRuntimeArray(object) {
		switch {
		case v != nil && (c.IsResource(v) || v.Layout.Has(types.DescriptorHeap)):
			c.require(runtimeResources, pos, "a variable index into an unsized array of resources")
			v.Uses |= program.Runtime
		case v != nil && c.IsArrayed(&v.Qualifiers) && c.Stage != front.Geometry, c.isSizedLater(object):
		default:
			c.errorIn(pos, "%s needs a size before it can have a variable index", c.describe(object))
		}
	}
	switch base := c.Types.Base(object.Type); {
	case index.IsSpec() || c.Rules == dialect.Relaxed:
	case base.Kind() == types.KindSampledImage && c.AtLeast(130, 300):
		c.require(shader5, pos, "a variable index into an array of samplers")
	case v == nil:
	case c.Block(v) != nil && v.Storage == types.Uniform && (c.IsES() || c.Rules == dialect.OpenGL):
		c.require(shader5, pos, "a variable index into an array of uniform blocks")
	case !c.IsES() || c.Meets(runtimeResources):
	case c.Block(v) != nil && v.Storage == types.Buffer, base.IsStorageImage() && c.Rules == dialect.OpenGL:
		c.errorIn(pos, "in OpenGL ES, '%s' can have only a constant index", v.Name)
	case v.Storage == types.Output && c.Stage == front.Fragment && v.Builtin == nil:
		c.errorIn(pos, "in OpenGL ES, an array of fragment outputs can have only a constant index")
	}
}

var lengthMethod = &need{Desktop: 420, ES: 300, Extensions: exts{dialect.ARB_shading_language_420pack}}

// length checks object.length().
func (c *Checker) length(object expr, pos diag.Pos) expr {
	size := c.Types.Length(object.Type)
	switch typ := object.Type; {
	case typ == types.Invalid:
		return expr{}
	case c.Types.Element(typ) == types.Invalid:
		return c.errorf(pos, "%s has no length()", c.typeName(typ))
	case typ.IsArray() && !c.require(arrayValues, pos, "length()"),
		typ.IsNumeric() && !c.require(lengthMethod, pos, "the length() of a vector or a matrix"):
		return expr{}
	case size.Spec != 0:
		return c.afterEffects(object, c.convert(c.Specs[size.Spec], types.Int.Scalar()))
	case size.Value != 0:
		return c.afterEffects(object, c.constant(types.Int, pos, uint64(size.Value)))
	case typ.IsCooperative():
		return c.Node(program.NewExpr(program.Length, types.Int, pos).WithTraits(program.Spec), object)
	case c.isRuntimeArray(&object) && !c.origin(&object).storage.IsHeap():
		return c.Node(program.NewExpr(program.Length, types.Int, pos).WithPrecision(types.High), object)
	}
	return c.errorf(pos, "%s has no size yet, so it has no length()", c.describe(&object))
}

// afterEffects returns result, having evaluated first if that does anything.
func (c *Checker) afterEffects(first, result expr) expr {
	if first.Traits&program.Effects == 0 {
		return result
	}
	return c.Node(program.NewExpr(program.Sequence, result.Type, result.Pos), first, result)
}
