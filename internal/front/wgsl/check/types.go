package check

import (
	"cmp"

	"github.com/goshade/goshade/internal/front/wgsl/program"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
	"github.com/goshade/goshade/internal/front/wgsl/types"
)

// typeOf checks an expression that must be a type.
func (c *Checker) typeOf(id syntax.ID) types.Type {
	switch info := c.expression(id); info.Class {
	case program.TypeName:
		return info.Type
	case program.Generator:
		c.errorf(id, "'%s' needs template arguments, as in %[1]s%s", c.Unparen(id), templateOf(*info).example)
	case program.Invalid:
	default:
		c.errorf(id, "expected a type, found %s", c.describe(id))
		c.noteDeclaration(id)
	}
	return types.Invalid
}

type template struct {
	least, most int
	example     string
}

func templateOf(generator program.Info) template {
	switch {
	case generator.Index == arrayGenerator:
		return template{1, 2, "<f32, 4>"}
	case generator.Index == atomicGenerator:
		return template{1, 1, "<u32>"}
	case generator.Index == pointerGenerator:
		return template{2, 3, "<function, f32>"}
	case generator.Index == textureGenerator && generator.Type.Texture().Family.Is(types.Stored):
		return template{2, 2, "<rgba8unorm, write>"}
	}
	return template{1, 1, "<f32>"}
}

// generate returns the type that a generator makes from an identifier's template list.
func (c *Checker) generate(id syntax.ID, generator program.Info) types.Type {
	first := c.Node(id).A
	second := c.Node(first).Next
	if t, count := templateOf(generator), c.Count(first); count < t.least || count > t.most {
		c.errorf(id, "wrong number of template arguments for '%s', which is written as in %s%s", id, id, t.example)
		return types.Invalid
	}
	switch shape := generator.Type; {
	case generator.Index == arrayGenerator:
		return c.arrayType(id, first, second)
	case generator.Index == pointerGenerator:
		return c.pointerType(first, second)
	case generator.Index == atomicGenerator:
		return c.madeOf(types.AtomicOf(0), first, types.Ints, "an atomic holds i32 or u32")
	case shape.IsVector():
		return c.madeOf(shape, first, types.Scalars, "a vector's components are bool, i32, u32, f32 or f16")
	case shape.IsMatrix():
		return c.madeOf(shape, first, types.Floats, "a matrix's components are f32 or f16")
	case !shape.Texture().Family.Is(types.Stored):
		return c.madeOf(shape, first, types.Ints|1<<types.F32, "a texture's components are f32, i32 or u32")
	}
	format, formatOK := c.enumerant(first, formats)
	access, accessOK := c.enumerant(second, accesses)
	if !formatOK || !accessOK {
		return types.Invalid
	}
	texture := generator.Type.Texture()
	texture.Texel, texture.Format, texture.Access = types.Formats[format].Texel, types.Format(format), types.Access(access)
	return texture.Type()
}

// madeOf gives a shape the scalar that a template argument names.
func (c *Checker) madeOf(shape types.Type, argument syntax.ID, allowed types.Set, rule string) types.Type {
	scalar := c.typeOf(argument)
	if scalar.IsScalar() && allowed.Has(scalar) {
		return shape.With(scalar)
	}
	if scalar != types.Invalid {
		c.errorf(argument, "%s, not '%s'", rule, scalar)
	}
	return types.Invalid
}

func (c *Checker) arrayType(id, element, length syntax.ID) types.Type {
	elem := c.typeOf(element)
	if elem == types.Invalid || !c.checkContents(element, elem, unsized|types.NotPlain, "an array's element") {
		return types.Invalid
	}
	if length == 0 {
		return c.withinLimits(id, c.Types.Array(elem, 0))
	}
	outer := c.unevaluated
	c.unevaluated = false
	ok := c.integer(length, "an array's length") && c.checkPhase(length, program.Override, "an array's length")
	if c.unevaluated = outer; !ok {
		return types.Invalid
	}
	if c.Info(length).Phase == program.Override {
		sizer := length // two such arrays have one type only if their lengths are one override
		if c.Kind(c.Unparen(length)) == syntax.Ident {
			sizer = c.Node(c.Unparen(length)).B
		}
		return c.withinLimits(id, c.Types.OverrideArray(elem, uint32(sizer), c.Text(length)))
	}
	count := c.intOf(length)
	if count <= 0 {
		c.errorf(length, "an array's length must be at least 1, and is %d", count)
		return types.Invalid
	}
	return c.withinLimits(id, c.Types.Array(elem, uint32(count)))
}

func (c *Checker) withinLimits(id syntax.ID, typ types.Type) types.Type {
	switch size := c.Types.Extent(typ).Size; {
	case size > maxTypeBytes:
		c.errorf(id, "this type takes %d bytes, and the limit is %d", size, uint64(maxTypeBytes))
	case c.Types.Depth(typ) > maxTypeDepth:
		c.errorf(id, "types can be nested at most %d deep", maxTypeDepth)
	default:
		return typ
	}
	return types.Invalid
}

func (c *Checker) pointerType(qualifier, pointee syntax.ID) types.Type {
	space, access, ok := c.memory(qualifier, c.Node(pointee).Next)
	elem := c.typeOf(pointee)
	if !ok || elem == types.Invalid || !c.checkStored(pointee, elem, space, access) {
		return types.Invalid
	}
	return c.Types.Pointer(space, elem, access)
}

// memory checks an address space and an optional access mode.
func (c *Checker) memory(spaceName, accessName syntax.ID) (types.Space, types.Access, bool) {
	value, ok := c.enumerant(spaceName, spaces)
	space := types.Space(value)
	if !ok || accessName == 0 {
		return space, space.DefaultAccess(), ok
	}
	value, ok = c.enumerant(accessName, accesses)
	switch {
	case !ok:
	case space != types.Storage:
		c.errorf(accessName, "only the storage address space takes an access mode")
	case types.Access(value) == types.Write:
		c.errorf(accessName, "storage is 'read' or 'read_write', and cannot be 'write'")
	default:
		return space, types.Access(value), true
	}
	return space, 0, false
}

const unsized = types.HasRuntimeArray | types.HasOverrideArray

// forbidden holds what memory cannot contain, by its address space.
var forbidden = [...]types.Contents{
	types.Function:  types.Unconstructible,
	types.Private:   types.Unconstructible,
	types.Workgroup: types.NotPlain | types.HasRuntimeArray,
	types.Uniform:   types.Unconstructible | types.HasBool,
	types.Storage:   types.NotPlain | types.HasOverrideArray | types.HasBool,
	types.Immediate: types.Unconstructible | types.HasBool | types.HasArray,
}

// checkStored checks that memory can hold a type.
func (c *Checker) checkStored(at syntax.ID, typ types.Type, space types.Space, access types.Access) bool {
	banned, what := forbidden[space], "memory"
	if space == types.Storage && access == types.Read {
		banned, what = banned|types.HasAtomic, "memory that is only read"
	}
	return c.Types.Contents(typ)&banned == 0 || c.checkContents(at, typ, banned, space.String()+" "+what)
}

var contentsRules = [...]struct {
	has        types.Contents
	what, hint string
}{
	{types.HasAtomic, "an atomic", "; atomics are for workgroup memory and read_write storage"},
	{types.HasRuntimeArray, "an array with no length", "; that can only be the end of a storage buffer"},
	{types.HasOverrideArray, "an array whose length is an override", "; that can only be a whole workgroup variable"},
	{types.HasBool, "bool", ", which has no layout that the host knows; use u32"},
	{types.HasArray, "an array", ""},
}

// checkContents checks that the type of something has none of the banned contents.
func (c *Checker) checkContents(at syntax.ID, typ types.Type, banned types.Contents, subject string) bool {
	found := c.Types.Contents(typ) & banned
	if found != 0 {
		c.refuseContents(at, typ, found, subject)
	}
	return found == 0
}

func (c *Checker) refuseContents(at syntax.ID, typ types.Type, found types.Contents, subject string) {
	if found&types.NotPlain != 0 {
		c.errorf(at, "%s cannot have the type '%s'", subject, typ)
		return
	}
	for _, rule := range contentsRules {
		if found&rule.has == 0 {
			continue
		}
		// With bool, the fault is most likely in the member.
		if member := c.memberWith(typ, rule.has); rule.has == types.HasBool && member != 0 {
			c.errorf(member, "%s cannot hold %s%s", subject, rule.what, rule.hint)
			c.notef(at, "'%s' is put there here", typ)
		} else if c.errorf(at, "%s cannot hold %s%s", subject, rule.what, rule.hint); member != 0 {
			c.notef(member, "'%s' has that in '%s'", typ, member)
		}
		return
	}
}

// memberWith returns the innermost member of a type that has some contents, or zero.
func (c *Checker) memberWith(typ types.Type, contents types.Contents) syntax.ID {
	switch typ.Kind() {
	case types.Array:
		return c.memberWith(c.Types.Elem(typ), contents)
	case types.Struct:
		for _, m := range c.Types.Members(typ) {
			if c.Types.Contents(m.Type)&contents != 0 {
				return cmp.Or(c.memberWith(m.Type, contents), syntax.ID(m.Declaration))
			}
		}
	}
	return 0
}
