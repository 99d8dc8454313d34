package check

import (
	"math"
	"slices"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/syntax"
	"github.com/goshade/goshade/internal/front/glsl/token"
	"github.com/goshade/goshade/internal/front/glsl/types"
)

// The limits on a type.
const (
	MaxComponents = 1 << 28 // scalars in one value
	MaxTypeDepth  = 255     // arrays and structs within each other; SPIR-V's own limit
	MaxMembers    = 16383   // likewise
)

var (
	arraysOfArrays = &need{Desktop: 430, ES: 310, Extensions: exts{dialect.ARB_arrays_of_arrays}}
	arrayValues    = &need{Desktop: 120, ES: 300}
)

func (c *Checker) typeOf(t *syntax.TypeSpec) types.Type {
	var typ types.Type
	switch t.Keyword {
	case syntax.TypeName:
		if typ = t.Builtin.Type; typ.IsGeneric() {
			typ = c.genericType(t)
		}
	case syntax.Struct:
		typ = c.structType(t)
	case syntax.SPIRVType:
		typ = c.intrinsicType(t)
	default:
		typ = c.namedType(t.Name, t.Pos)
	}
	if t.Dims != nil && (!c.IsES() || c.Version > 100) {
		c.require(arrayValues, t.Pos, "an array size after a type")
	}
	return c.arrayOf(typ, t.Dims)
}

func (c *Checker) namedType(name token.Name, pos diag.Pos) types.Type {
	if c.options.Record != nil {
		c.recordName(name, pos)
	}
	switch sym := c.lookup(name); {
	case name == 0 || sym.kind == badSymbol:
	case sym.kind == typeSymbol:
		return types.Type(sym.ref)
	case sym.kind != noSymbol:
		c.errorf(pos, "'%s' is not a type", c.text(name))
		c.list.Notef(sym.pos, "it is declared here")
	default:
		if typ := c.builtinStruct(c.parser.Builtin(name)); typ != types.Invalid && c.Meets(c.parser.KeywordNeed(name)) {
			return typ
		}
		c.undeclared(name, pos, "type")
	}
	return types.Invalid
}

// arrayOf wraps a type in array dimensions, which are listed outermost first.
func (c *Checker) arrayOf(typ types.Type, dims []syntax.Expr) types.Type {
	for i := len(dims) - 1; i >= 0 && typ != types.Invalid; i-- {
		size, ok := types.Size{}, true
		if dims[i].Kind != syntax.NoExpr {
			size, ok = c.size(&dims[i], "an array's size", 1)
		}
		switch {
		case !ok || typ.IsArray() && !c.takesVertexArrays() && !c.require(arraysOfArrays, dims[i].Pos, "an array of arrays"):
			return types.Invalid
		case typ == types.Void:
			return c.errorf(dims[i].Pos, "there cannot be an array of void").Type
		}
		typ = c.withinLimits(c.Types.ArrayOf(typ, size), dims[i].Pos)
	}
	return typ
}

// takesVertexArrays reports whether an old geometry shader may be adding the dimension for its vertices to an array.
func (c *Checker) takesVertexArrays() bool {
	return c.Stage == front.Geometry && c.atGlobalScope() && c.Enabled.Has(dialect.ARB_geometry_shader4)
}

func (c *Checker) withinLimits(typ types.Type, pos diag.Pos) types.Type {
	switch summary := c.Types.Summary(typ); {
	case typ == types.Invalid:
		return c.errorf(pos, "the shader has more than %d types", types.MaxDerived).Type
	case summary.Components > MaxComponents:
		return c.errorf(pos, "this type has more than %d components", MaxComponents).Type
	case summary.Depth > MaxTypeDepth:
		return c.errorf(pos, "this type is nested more than %d levels deep", MaxTypeDepth).Type
	}
	return typ
}

// size evaluates an integer that is at least least, and may be a specialization constant.
func (c *Checker) size(s *syntax.Expr, what string, least int64) (types.Size, bool) {
	if sum := c.plainSum(s); sum >= least && sum <= math.MaxInt32 {
		return types.Size{Value: uint32(sum)}, true
	}
	return c.sizeFrom(c.value(s), s.Pos, what, least)
}

// plainSum is a short cut for most sizes and bindings, which are short decimal integers added together.
// It returns a negative number for any other expression.
func (c *Checker) plainSum(s *syntax.Expr) int64 {
	switch {
	case s.Kind == syntax.Number:
		if digits, scale, ok := plainNumber(c.text(s.Name)); ok && scale == 0 {
			return int64(digits)
		}
	case s.Kind == syntax.Binary && s.Op == token.Add:
		if left, right := c.plainSum(&s.Operands[0]), c.plainSum(&s.Operands[1]); left >= 0 && right >= 0 {
			return left + right
		}
	}
	return -1
}

func (c *Checker) sizeFrom(e expr, pos diag.Pos, what string, least int64) (types.Size, bool) {
	if e.Type == types.Invalid {
		return types.Size{}, false
	}
	if !e.IsConstantOrSpec() || !isInteger(e.Type) {
		c.errorIn(pos, "%s must be a constant integer expression", what)
		return types.Size{}, false
	}
	value := c.integer(c.defaultValue(e))
	if e.IsSpec() {
		return types.Size{Value: uint32(min(max(value, least), MaxComponents)), Spec: c.specIndex(e)}, true
	}
	if value < least || value >= 1<<32 {
		c.errorIn(pos, "%s must be from %d to %d, and is %d", what, least, uint32(1<<32-1), value)
		return types.Size{}, false
	}
	return types.Size{Value: uint32(value)}, true
}

// number evaluates an integer that is known now and is not negative.
func (c *Checker) number(s *syntax.Expr, what string) (uint32, bool) {
	size, ok := c.size(s, what, 0)
	if ok && size.Spec != 0 {
		c.errorIn(s.Pos, "%s cannot be a specialization constant", what)
		return 0, false
	}
	return size.Value, ok
}

func isInteger(typ types.Type) bool { return typ.IsScalar() && typ.Scalar().IsInt() }

// integer returns the value of an integer constant.
func (c *Checker) integer(e expr) int64 {
	if e.Kind != program.Constant {
		return 0
	}
	if s := e.Type.Scalar(); s.IsSigned() {
		return s.Signed(c.Values[e.Ref])
	}
	return int64(min(c.Values[e.Ref], 1<<63-1))
}

func (c *Checker) structType(t *syntax.TypeSpec) types.Type {
	s := c.structs.Keep(types.Struct{Name: c.text(t.Name), Pos: t.Pos})
	s.Members = c.memberList(t.Members, nil)
	typ := types.Invalid
	if s.Members != nil {
		typ = c.withinLimits(c.Types.NewStruct(s), t.Pos)
	}
	if t.Name != 0 {
		c.declare(symbol{kind: typeSymbol, name: t.Name, pos: t.Pos, ref: uint32(typ)})
	}
	return typ
}

// memberList checks the members of a struct or, given its qualifiers, of a block.
func (c *Checker) memberList(decls []syntax.Decl, block *types.Qualifiers) []types.Member {
	mark, count := c.members.Mark(), 0
	for i := range decls {
		d := &decls[i]
		q, base := c.memberHead(d, block)
		for _, name := range d.Names {
			member := types.Member{Name: c.text(name.Name), Pos: name.Pos, Type: c.arrayOf(base, name.Dims), Qualifiers: q}
			member.Precision = c.precisionOf(member.Type, q.Precision, name.Pos)
			switch {
			case member.Type == types.Void:
				member.Type = c.errorf(name.Pos, "the member '%s' cannot be void", member.Name).Type
			case block == nil && c.Types.Holds(member.Type, types.HoldsUnsized):
				member.Type = c.errorf(name.Pos, "the member '%s' needs an array size", member.Name).Type
			case block == nil:
				c.checkName(name.Name, name.Pos)
				if c.qualifiesMembers() {
					c.checkFormat(&member.Qualifiers, member.Type, name.Pos)
				}
			}
			if count++; count <= MaxMembers {
				c.members.Push(member)
			} else if count == MaxMembers+1 {
				c.errorf(name.Pos, "a struct or a block cannot have more than %d members", MaxMembers)
			}
		}
	}
	members := c.members.Finish(mark)
	c.checkDistinct(decls)
	if c.options.Record != nil {
		c.recordMembers(members)
	}
	if len(members) == 0 {
		return nil
	}
	return members
}

// memberHead returns the qualifiers and the type that a declaration's members share.
func (c *Checker) memberHead(d *syntax.Decl, block *types.Qualifiers) (types.Qualifiers, types.Type) {
	switch {
	case d.Qualifiers == nil && d.Type.Keyword == syntax.TypeName && block != nil:
		return types.Qualifiers{Storage: block.Storage}, c.typeOf(&d.Type)
	case d.Type.Keyword == syntax.InlineBlock && block != nil && block.Storage.IsHeap():
		return types.Qualifiers{Storage: block.Storage}, c.inlineBlock(d)
	case d.Type.Keyword == syntax.InlineBlock:
		return types.Qualifiers{}, c.errorf(d.Type.Pos, "only a heap block can have a block inside it").Type
	case d.Type.Keyword == syntax.Struct && (block != nil || c.Version != 110 && c.Rules == dialect.OpenGL || c.AtLeast(0, 300)):
		c.errorf(d.Type.Pos, "a struct cannot be defined inside a struct or a block")
	}
	return c.memberQualifiers(d, block), c.typeOf(&d.Type)
}

func (c *Checker) checkDistinct(members []syntax.Decl) {
	seen := c.emptyNameSet()
	for i := range members {
		for _, name := range members[i].Names {
			if !seen.add(name.Name) {
				c.errorf(name.Pos, "there is already a member named '%s'", c.text(name.Name))
			}
		}
	}
}

func findMember(members []types.Member, name string) int {
	for i := range members {
		if members[i].Name == name {
			return i
		}
	}
	return -1
}

func memberNames(members []types.Member) []string {
	names := slices.Grow([]string(nil), len(members))
	for i := range members {
		names = append(names, members[i].Name)
	}
	return names
}
