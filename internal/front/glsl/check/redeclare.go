package check

import (
	"slices"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/builtin"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/syntax"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// redeclarable says which built-in variables a shader may declare again, and what that may add.
var redeclarable = [...]struct {
	names     []string
	flags     types.Flags
	layouts   []types.LayoutID
	beforeUse bool
	need      *need
}{
	{names: []string{"gl_FragCoord"}, layouts: []types.LayoutID{types.Origin, types.PixelCenter}, beforeUse: true, need: coordConventions},
	{names: []string{"gl_FragDepth"}, layouts: []types.LayoutID{types.Depth}, beforeUse: true, need: &need{Rules: dialect.UnderSPIRV, Or: conservativeDepth}},
	{names: []string{"gl_FragStencilRefARB"}, layouts: []types.LayoutID{types.StencilFront, types.StencilBack}},
	{names: []string{"gl_SampleMask"}, layouts: []types.LayoutID{types.OverrideCoverage}},
	{names: []string{"gl_Layer"}, layouts: []types.LayoutID{types.ViewportRelative, types.SecondaryViewOffset}, beforeUse: true,
		need: &need{Rules: dialect.UnderSPIRV, Or: &need{Extensions: exts{dialect.NV_viewport_array2}}}},
	{names: []string{"gl_ClipDistance", "gl_CullDistance", "gl_TexCoord", "gl_SampleMaskIn"}, flags: types.Invariant | types.Precise},
	{names: []string{"gl_Color", "gl_SecondaryColor", "gl_FrontColor", "gl_BackColor", "gl_FrontSecondaryColor", "gl_BackSecondaryColor"},
		flags: types.Interpolation | types.Centroid | types.Sample | types.Invariant, need: unsignedIntegers},
	{names: []string{"gl_Position", "gl_PointSize", "gl_ClipVertex", "gl_FogFragCoord"}, flags: types.Invariant | types.Precise, beforeUse: true,
		need: &need{Desktop: 410, Extensions: exts{dialect.ARB_separate_shader_objects, dialect.EXT_separate_shader_objects}}},
	{names: []string{"gl_LastFragData"}, layouts: []types.LayoutID{types.NonCoherent}},
	{names: []string{"gl_ShadingRateEXT", "gl_PrimitiveShadingRateEXT", "gl_PrimitiveID", "gl_ViewportIndex"},
		flags: types.Flat | types.PerPrimitive, need: forSPIRV},
	{names: []string{"gl_PrimitiveIndicesNV", "gl_PrimitivePointIndicesEXT", "gl_PrimitiveLineIndicesEXT", "gl_PrimitiveTriangleIndicesEXT"}},
}

// redeclareBuiltin handles the declaration of a name that the library has, and reports whether it is one.
func (c *Checker) redeclareBuiltin(name *syntax.Declarator, v *program.Variable) bool {
	entry := c.parser.Builtin(name.Name)
	if entry == nil || len(entry.Variables) == 0 || !c.atGlobalScope() || v.SPIRV != nil {
		return false
	}
	row := c.availableRow(entry.Variables)
	for i := range redeclarable {
		rule := &redeclarable[i]
		if !slices.Contains(rule.names, v.Name) || !c.Meets(row.Need) {
			continue
		}
		c.require(rule.need, v.Pos, "redeclaring '"+v.Name+"'")
		c.forbid(v.Flags, ^(rule.flags | row.Flags), v.Pos, "'"+v.Name+"'")
		for _, item := range v.Layout {
			if !slices.Contains(rule.layouts, item.ID) {
				c.errorf(v.Pos, "'%s' cannot be applied to '%s'", layoutName(item.ID), v.Name)
			}
		}
		target := c.instance(row)
		if first := target.Uses&program.Redeclared == 0; first && rule.beforeUse && c.isUsed(name.Name) {
			c.errorf(v.Pos, "'%s' must be redeclared before it is used", v.Name)
		} else if !first && row.Name != "" && !sameItems(target.Layout, v.Layout) {
			c.errorf(v.Pos, "every redeclaration of '%s' must have the same layout", v.Name)
		}
		if name.Init.Kind != syntax.NoExpr {
			c.errorf(v.Pos, "'%s' cannot have an initializer", v.Name)
		}
		c.applyRedeclaration(target, v)
		return true
	}
	return false
}

func sameItems(a, b types.Layout) bool {
	within := func(a, b types.Layout) bool {
		return !slices.ContainsFunc(a, func(item types.LayoutItem) bool { return !slices.Contains(b, item) })
	}
	return within(a, b) && within(b, a)
}

func (c *Checker) applyRedeclaration(target, v *program.Variable) {
	if target.Storage != v.Storage && v.Name != "gl_LastFragData" {
		c.errorf(v.Pos, "'%s' must be redeclared as '%v'", v.Name, target.Storage)
	}
	if target.Name == "" {
		members := c.Members(target.Type)
		if i := findMember(members, v.Name); i >= 0 {
			members[i].Type = c.redeclaredType(&members[i], v.Type, v.Pos)
			members[i].Flags |= v.Flags
			c.Types.Summarize(c.Types.Struct(target.Type))
		} else {
			c.errorf(v.Pos, "'%s' is not in this shader's redeclaration of its block", v.Name)
		}
		return
	}
	earlier := types.Member{Name: v.Name, Type: target.Type, Extent: target.Extent, Builtin: target.Builtin}
	if !c.IsArrayed(&target.Qualifiers) || !c.Types.IsUnsized(v.Type) {
		target.Type = c.redeclaredType(&earlier, v.Type, v.Pos)
	}
	target.Flags, target.Layout, target.Uses = target.Flags|v.Flags, v.Layout, target.Uses|program.Redeclared
	c.sizeByStage(target, v.Pos)
	for _, item := range v.Layout {
		if item.ID >= types.FirstStageLayout {
			c.setStageLayout(item, v.Pos)
		}
	}
}

// redeclaredType checks the type in a redeclaration, which may only add a size.
func (c *Checker) redeclaredType(earlier *types.Member, typ types.Type, pos diag.Pos) types.Type {
	switch length := c.Types.Length(typ).Value; {
	case typ == earlier.Type || typ == types.Invalid:
		return earlier.Type
	case c.Types.IsUnsized(typ) && c.sizedLike(typ, earlier.Type) == earlier.Type:
		return earlier.Type
	case earlier.Flags.Has(types.PerView) && typ.IsArray() && c.Types.Base(typ) == c.Types.Base(earlier.Type):
		return c.sizedLike(typ, earlier.Type)
	case !typ.IsArray() || c.sizedLike(earlier.Type, typ) != typ:
		c.errorf(pos, "'%s' must be redeclared as %s", earlier.Name, c.typeName(earlier.Type))
		return earlier.Type
	case length < earlier.Extent:
		c.errorf(pos, "'%s' cannot have %d elements, because it has been indexed with %d", earlier.Name, length, earlier.Extent-1)
	default:
		c.checkBuiltinLength(earlier.Builtin, earlier.Name, length, pos)
	}
	return typ
}

// redeclareBlock handles the declaration of a block that the library has, and reports whether it is one.
func (c *Checker) redeclareBlock(s *types.Struct, v *program.Variable) bool {
	rows := builtin.Block(s.Name)
	i := slices.IndexFunc(rows, func(row *builtin.Variable) bool { return row.Storage == v.Storage && c.Meets(row.Need) })
	if i < 0 {
		if len(rows) > 0 {
			c.errorf(s.Pos, "a %v shader has no '%v' block %s", c.Stage, v.Storage, s.Name)
		}
		return len(rows) > 0
	}
	row := rows[i]
	target := c.instance(row)
	switch passes := c.Enabled.Has(dialect.NV_geometry_shader_passthrough); {
	case !passes && (row.Name != v.Name || target.Type.IsArray() != v.Type.IsArray() || c.Types.Element(v.Type).IsArray()):
		c.errorf(s.Pos, "%s must be redeclared with %s", s.Name, instanceName(row))
	case target.Uses&(program.Named|program.Redeclared) != 0 && (row.Name != "" || target.Uses&program.Redeclared != 0 || len(c.usedMembers) > 0):
		c.errorf(s.Pos, "%s can be redeclared only once, and before it is used", s.Name)
	case v.Layout.Has(types.Location):
		c.errorf(s.Pos, "%s cannot have a location", s.Name)
	case v.Flags.Has(types.Patch):
		c.errorf(s.Pos, "%s has an element for each vertex, so it cannot be 'patch'", s.Name)
	}
	if v.Storage == types.Output {
		c.captureMembers(s, &v.Qualifiers) // while they are in the order of the source
	}
	c.redeclareMembers(s, c.Types.Struct(c.Types.Base(target.Type)), row)
	length := c.Types.Length(target.Type)
	if v.Type.IsArray() && !c.Types.IsUnsized(v.Type) {
		length = c.Types.Length(v.Type)
	}
	if typ := c.Types.NewStruct(s); target.Type.IsArray() {
		target.Type = c.Types.ArrayOf(typ, length)
	} else {
		target.Type = typ
	}
	target.Layout, target.Flags, target.Uses = v.Layout, target.Flags|v.Flags, target.Uses|program.Redeclared
	c.sizeByStage(target, s.Pos)
	return true
}

// standsAlone reports whether an extension has added the name beside the block of vertex outputs, where drivers also take it.
func (c *Checker) standsAlone(name string, storage types.Storage) bool {
	return (name == "gl_Layer" || name == "gl_ViewportIndex") && storage == types.Output && c.Stage != front.Geometry &&
		c.Meets(c.availableRow(builtin.Lookup(name).Variables).Need)
}

func instanceName(row *builtin.Variable) string {
	if row.Name == "" {
		return "no instance name"
	}
	return "the instance name " + row.Name + "[]"
}

// redeclareMembers makes the members of a redeclaration the built-in ones, in the built-in order.
func (c *Checker) redeclareMembers(s, original *types.Struct, row *builtin.Variable) {
	var kept []types.Member
	for i := range row.Members {
		known := &row.Members[i]
		at := findMember(s.Members, known.Name)
		if at < 0 || findMember(kept, known.Name) >= 0 {
			continue
		}
		member := s.Members[at]
		earlier := types.Member{Name: known.Name, Type: c.rowType(known), Builtin: &known.Builtin}
		if was := findMember(original.Members, known.Name); was >= 0 {
			earlier = original.Members[was]
		} else if c.Rules == dialect.OpenGL {
			c.require(known.Need, member.Pos, "'"+known.Name+"'")
		} else if known.Decoration == types.NoBuiltIn || known.Decoration == grammar.BuiltInPrimitiveShadingRateKHR {
			continue // the second would ask the device for a feature that the shader has not enabled
		}
		if member.Layout.Has(types.Location) || member.Layout.Has(types.Component) {
			c.errorf(member.Pos, "'%s' cannot have a location", member.Name)
		}
		member.Type, member.Builtin = c.redeclaredType(&earlier, member.Type, member.Pos), earlier.Builtin
		member.Flags |= earlier.Flags | known.Flags
		kept = append(kept, member)
	}
	for _, member := range s.Members {
		if memberRow(row, member.Name) == nil && !c.standsAlone(member.Name, s.Block.Storage) {
			c.errorf(member.Pos, "'%s' is not a member of %s", member.Name, s.Name)
		}
	}
	if kept == nil {
		kept = original.Members
	}
	s.Members = kept
}
