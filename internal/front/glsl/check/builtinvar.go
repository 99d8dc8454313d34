package check

import (
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/builtin"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/syntax"
	"github.com/goshade/goshade/internal/front/glsl/token"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// builtinInstance is a built-in variable, block or struct that this shader has named.
type builtinInstance struct {
	row      *builtin.Variable
	variable *program.Variable
	typeName *builtin.TypeName
	typ      types.Type
}

func (c *Checker) builtinName(s *syntax.Expr) expr {
	entry, name := c.parser.Builtin(s.Name), c.text(s.Name)
	if entry == nil || len(entry.Variables) == 0 {
		if entry != nil && len(entry.Overloads()) > 0 {
			return c.errorf(s.Pos, "'%s' is a function, and is not called", name)
		}
		return c.undeclared(s.Name, s.Pos, "name")
	}
	row := c.availableRow(entry.Variables)
	switch {
	case !c.requireName(row.Need, s.Pos, name):
		return expr{}
	case row.Decoration == grammar.BuiltInWorkgroupSize && row.Flags.Has(types.Const):
		return c.useWorkgroupSize(s.Pos)
	case c.specLimits[row] != nil:
		return c.variable(c.specLimits[row], s.Pos)
	case row.Flags.Has(types.Const):
		return c.builtinConstant(row, s.Pos)
	}
	v := c.instance(row)
	if row.Name != "" {
		return c.variable(v, s.Pos)
	}
	index := findMember(c.Members(v.Type), name)
	if index >= 0 {
		return c.selectMember(c.variable(v, s.Pos), index, s.Pos)
	}
	if member := memberRow(row, name); member != nil && !c.requireName(member.Need, s.Pos, name) {
		return expr{}
	}
	return c.errorf(s.Pos, "'%s' is not in this shader's redeclaration of %s", name, row.Block)
}

// availableRow returns the first row that is available, or else the one that comes closest.
func (c *Checker) availableRow(rows []*builtin.Variable) *builtin.Variable {
	closest := rows[0]
	for _, row := range rows {
		if c.Meets(row.Need) {
			return row
		}
		if row.Need.Stages.Has(c.Stage) {
			closest = row
		}
	}
	return closest
}

func memberRow(block *builtin.Variable, name string) *builtin.Variable {
	for i := range block.Members {
		if block.Members[i].Name == name {
			return &block.Members[i]
		}
	}
	return nil
}

func (c *Checker) useWorkgroupSize(pos diag.Pos) expr {
	declared := slices.ContainsFunc(c.Layout, func(item types.LayoutItem) bool { return item.ID <= types.LocalSizeZID })
	if !declared && c.Rules == dialect.OpenGL {
		return c.errorf(pos, "the workgroup size must be declared before gl_WorkGroupSize is used")
	}
	if !declared && c.options.Library {
		return c.errorf(pos, "a library does not know the kernel's gl_WorkGroupSize; take it as a parameter, or declare the same layout(local_size_x = ...) in; here")
	}
	c.UsesWorkgroupSize = true
	return c.workgroupSize(pos)
}

func (c *Checker) builtinConstant(row *builtin.Variable, pos diag.Pos) expr {
	if row.Name == "gl_VerticesIn" && c.Rules == dialect.Relaxed {
		return c.inputVertices(pos)
	}
	var components [3]uint64
	for i := range row.Type.Rows() {
		components[i] = uint64(c.constantComponent(row, i))
	}
	e := c.constant(row.Type, pos, components[:row.Type.Rows()]...)
	if c.IsES() {
		e.Precision = row.Precision
	}
	return e
}

// specializeLimit checks a declaration such as "layout(constant_id = 1) gl_MaxImageUnits;", and reports whether it is one.
func (c *Checker) specializeLimit(d *syntax.Decl) bool {
	entry := c.parser.Builtin(d.Names[0].Name)
	if !c.atGlobalScope() || len(d.Qualifiers) != 1 || d.Qualifiers[0].Keyword != syntax.Layout || len(d.Names) != 1 ||
		entry == nil || len(entry.Variables) == 0 || !entry.Variables[0].Flags.Has(types.Const) {
		return false
	}
	row, q := c.availableRow(entry.Variables), c.globalQualifiers(d, onVariable)
	q.Flags |= types.Const
	v := c.newVariable(program.Variable{Name: row.Name, Pos: d.Pos, Type: row.Type, Qualifiers: q, Init: c.builtinConstant(row, d.Pos)})
	c.checkConstantID(v)
	c.noteSpecConstant(v)
	if c.specLimits == nil {
		c.specLimits = map[*builtin.Variable]*program.Variable{}
	}
	c.specLimits[row], c.Globals = v, append(c.Globals, v)
	return true
}

func (c *Checker) constantComponent(row *builtin.Variable, axis int) uint32 {
	if c.options.Limits != nil {
		key := strings.TrimPrefix(row.Name, "gl_")
		if !row.Type.IsScalar() {
			key += "XYZ"[axis : axis+1]
		}
		if value, found := c.options.Limits[key]; found {
			return uint32(value)
		}
	}
	return row.Value[axis]
}

// limit returns one of the gl_Max constants, whether or not this version declares it.
func (c *Checker) limit(name string, axis int) uint32 {
	return c.constantComponent(c.availableRow(builtin.Lookup(name).Variables), axis)
}

func (c *Checker) findInstance(row *builtin.Variable) *program.Variable {
	for i := range c.builtins {
		if c.builtins[i].row == row {
			return c.builtins[i].variable
		}
	}
	return nil
}

// instance returns this shader's variable for a row, and declares it on first use.
func (c *Checker) instance(row *builtin.Variable) *program.Variable {
	if v := c.findInstance(row); v != nil {
		return v
	}
	v := c.newVariable(program.Variable{Name: row.Name, Type: c.rowType(row), Qualifiers: c.rowQualifiers(row), Builtin: &row.Builtin})
	if row.Members != nil {
		v.Builtin = &types.Builtin{Decoration: types.NoBuiltIn}
	}
	c.builtins, c.Globals = append(c.builtins, builtinInstance{row: row, variable: v}), append(c.Globals, v)
	if c.Types.IsUnsized(v.Type) {
		c.sizeByStage(v, 0)
	}
	return v
}

func (c *Checker) rowQualifiers(row *builtin.Variable) types.Qualifiers {
	q := types.Qualifiers{Storage: row.Storage, Flags: row.Flags, Precision: types.High}
	if c.IsES() && row.Precision != types.NoPrecision {
		q.Precision = row.Precision
	}
	return q
}

func (c *Checker) rowType(row *builtin.Variable) types.Type {
	typ := row.Type
	if row.Struct != "" {
		typ = c.builtinStruct(builtin.Lookup(row.Struct))
	} else if row.Members != nil {
		typ = c.rowStruct(row.Block, row.Members, c.rowQualifiers(row))
	}
	if row.Inner == builtin.Unsized {
		typ = c.Types.ArrayOf(typ, types.Size{Value: c.limit("gl_MaxClipDistances", 0)})
	} else if row.Inner != 0 {
		typ = c.Types.ArrayOf(typ, types.Size{Value: uint32(row.Inner)})
	}
	switch {
	case row.Decoration == grammar.BuiltInSampleMask:
		return c.Types.ArrayOf(typ, types.Size{Value: max((c.limit("gl_MaxSamples", 0)+31)/32, 1)})
	case row.Length == builtin.Unsized && row.Flags.Has(types.PerView):
		return c.perView(c.Types.ArrayOf(typ, types.Size{}))
	case row.Length == builtin.Unsized:
		return c.Types.ArrayOf(typ, types.Size{})
	case row.Limit != "":
		return c.Types.ArrayOf(typ, types.Size{Value: max(c.limit(row.Limit, 0), 1)})
	case row.Length != 0:
		return c.Types.ArrayOf(typ, types.Size{Value: uint32(row.Length)})
	}
	return typ
}

func (c *Checker) rowStruct(name string, rows []builtin.Variable, block types.Qualifiers) types.Type {
	mark := c.members.Mark()
	for i := range rows {
		if row := &rows[i]; c.Meets(row.Need) {
			member := types.Member{Name: row.Name, Type: c.rowType(row), Qualifiers: c.rowQualifiers(row), Builtin: &row.Builtin}
			member.Storage = block.Storage
			c.members.Push(member)
		}
	}
	return c.Types.NewStruct(c.structs.Keep(types.Struct{Name: name, Members: c.members.Finish(mark), Block: block}))
}

// builtinStruct returns the struct that the library has under a name, or Invalid.
func (c *Checker) builtinStruct(entry *builtin.Entry) types.Type {
	if entry == nil || len(entry.TypeNames) == 0 || entry.TypeNames[0].Fields == nil {
		return types.Invalid
	}
	name := entry.TypeNames[0]
	for _, known := range c.builtins {
		if known.typeName == name {
			return known.typ
		}
	}
	typ := c.rowStruct(name.Name, name.Fields, types.Qualifiers{})
	c.builtins = append(c.builtins, builtinInstance{typeName: name, typ: typ})
	return typ
}

func (c *Checker) useBuiltinMember(member *types.Member, pos diag.Pos) {
	if !slices.Contains(c.usedMembers, member.Name) {
		c.usedMembers = append(c.usedMembers, member.Name)
	}
	if member.Builtin.Need != nil {
		c.requireName(member.Builtin.Need, pos, member.Name)
	}
}

// forgetMemberUse undoes the effect of a mention that is no use, unless there had been one.
func (c *Checker) forgetMemberUse(name string, wasUsed bool) {
	if !wasUsed {
		c.usedMembers = slices.DeleteFunc(c.usedMembers, func(used string) bool { return used == name })
	}
}

// isUsed reports whether an expression has named the variable, which may be built in.
func (c *Checker) isUsed(name token.Name) bool {
	if sym := c.lookup(name); sym.kind != noSymbol {
		return sym.kind == variableSymbol && c.Variables[sym.ref].Uses&program.Named != 0
	}
	for _, known := range c.builtins {
		if known.variable != nil && known.variable.Name == c.text(name) {
			return known.variable.Uses&program.Named != 0
		}
	}
	return slices.Contains(c.usedMembers, c.text(name))
}

// checkBuiltinLength checks the length of a built-in array against its limit.
func (c *Checker) checkBuiltinLength(b *types.Builtin, name string, length uint32, pos diag.Pos) {
	if b == nil || builtin.Lookup(name) == nil {
		return
	}
	for _, row := range builtin.Lookup(name).Variables {
		if row.Name == "" {
			row = memberRow(row, name)
		}
		if row != nil && row.Limit != "" && length > c.limit(row.Limit, 0) {
			c.errorf(pos, "'%s' cannot have %d elements: %s is %d", name, length, row.Limit, c.limit(row.Limit, 0))
			return
		}
	}
}

// isSizedLater reports whether an unsized built-in array may have a variable index all the same.
func (c *Checker) isSizedLater(array *expr) bool {
	if array.Kind != program.Var {
		return false
	}
	b := c.Variables[array.Ref].Builtin
	return b != nil && b.Decoration == grammar.BuiltInViewportMaskNV
}
