package check

import (
	"math"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/syntax"
	"github.com/goshade/goshade/internal/front/glsl/token"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/layout"
)

// blockName is a block's name within its interface.
type blockName struct {
	storage types.Storage
	name    token.Name
}

var (
	portBlocks = &need{Desktop: 150, ES: 320, Extensions: exts{dialect.EXT_shader_io_blocks, dialect.OES_shader_io_blocks,
		dialect.EXT_mesh_shader, dialect.NV_mesh_shader}}
	blockNeeds = [types.NumStorages]*need{
		types.Input:   {Stages: dialect.InTessellation | dialect.InGeometry | dialect.InFragment | dialect.InMesh, And: portBlocks},
		types.Output:  {Stages: dialect.InVertexStages | dialect.InTask | dialect.InMesh, And: portBlocks},
		types.Uniform: {Desktop: 140, ES: 300, Extensions: exts{dialect.ARB_uniform_buffer_object}},
		types.Shared:  {Extensions: exts{dialect.EXT_shared_memory_block}},
	}
)

func (c *Checker) blockDeclaration(d *syntax.Decl) {
	q := c.globalQualifiers(d, onBlock)
	s := c.structs.Keep(types.Struct{Name: c.text(d.Type.Name), Pos: d.Type.Pos})
	c.checkBlockQualifiers(&q, d)
	var reference *types.Reference
	if q.Layout.Has(types.BufferReference) || q.Layout.Has(types.BufferType) {
		reference = c.declareReference(d.Type.Name, &d.Type, &q) // first, for members that point to their own kind
	}
	s.Block = q
	typ := c.blockType(s, d)
	if c.options.Record != nil {
		c.recordBlock(&d.Type, typ)
	}
	if s.Members == nil {
		return
	}
	v := c.newVariable(program.Variable{Pos: d.Type.Pos, Qualifiers: q})
	if v.Type = typ; d.Names != nil {
		v.Name, v.Type = c.text(d.Names[0].Name), c.arrayOf(typ, d.Names[0].Dims)
	}
	if strings.HasPrefix(s.Name, "gl_") && c.redeclareBlock(s, v) {
		return
	}
	c.checkMembers(s, typ)
	if reference != nil {
		if reference.Block = typ; d.Names == nil {
			return
		} else if reference.Descriptor {
			c.errorf(d.Names[0].Pos, "a buffer_type has no instance; make it a member of a resourceheap block")
		}
	} else if d.Type.Name != 0 {
		c.declareBlockName(d, q.Storage)
	}
	c.declareInstance(d, s, v)
	if v.Type != types.Invalid {
		c.checkInstance(s, v)
	}
	c.Globals = append(c.Globals, v)
}

// isLaidOutBlock reports whether the type is a block with a layout in memory, or an array of such blocks.
func (c *Checker) isLaidOutBlock(typ types.Type) bool {
	base := c.Types.Base(typ)
	return base.IsStruct() && laidOut.has(c.Types.Struct(base).Block.Storage)
}

// blockType gives a block its members.
func (c *Checker) blockType(s *types.Struct, d *syntax.Decl) types.Type {
	if s.Members = c.memberList(d.Type.Members, &s.Block); s.Members == nil {
		return types.Invalid
	}
	for i := range s.Members {
		c.inheritFromBlock(&s.Members[i], &s.Block)
	}
	return c.withinLimits(c.Types.NewStruct(s), s.Pos)
}

func (c *Checker) checkBlockQualifiers(q *types.Qualifiers, d *syntax.Decl) {
	if q.Storage == types.Global || q.Storage == types.TileImage || hasKeyword(d.Qualifiers, syntax.Varying) {
		c.errorf(d.Type.Pos, "a block must be declared in, out, uniform or buffer; for a struct, write 'struct' first")
	}
	if n := blockNeeds[q.Storage]; !c.Meets(n) {
		c.unavailable(n, d.Pos, "a block declared '%v'", q.Storage)
	}
	c.forbid(q.Flags, types.Interpolation&^types.PerVertex|types.Centroid|types.Sample|types.Invariant|types.Subroutine, d.Pos, "a whole block")
	if q.Precision != types.NoPrecision {
		c.errorf(d.Pos, "a block cannot have a precision qualifier")
	}
	c.checkFlags(&types.Qualifiers{Storage: q.Storage, Flags: q.Flags &^ (types.Interpolation | types.Invariant)}, types.Void, d.Pos)
	c.checkPacking(q, d.Pos)
	if q.Layout.Has(types.BufferReferenceAlign) && !q.Layout.Has(types.BufferReference) {
		c.lacking(d.Pos, "'buffer_reference_align' needs 'buffer_reference'")
	}
	if q.Storage == types.Output {
		c.inheritFeedback(q)
	}
	if laidOut.has(q.Storage) || q.Flags.Has(types.PerTask) {
		c.inheritPacking(q)
	}
}

// inheritPacking puts the defaults in front of a block's own layout.
func (c *Checker) inheritPacking(q *types.Qualifiers) {
	packing, defaults := uint32(layout.Std430), c.defaults[q.Storage]
	switch {
	case c.Rules == dialect.OpenGL:
		packing = types.PackingShared
	case q.Storage.IsHeap():
		packing = uint32(layout.Scalar)
	case q.Layout.Has(types.PushConstant):
		defaults = slices.DeleteFunc(slices.Clone(defaults), func(item types.LayoutItem) bool { return item.ID == types.Packing })
	case q.Storage == types.Uniform:
		packing = uint32(layout.Std140)
	}
	var room [8]types.LayoutItem
	q.Layout = c.layouts.List(append(append(append(room[:0], types.LayoutItem{ID: types.Packing, Value: packing}), defaults...), q.Layout...)...)
}

func (c *Checker) inheritFromBlock(member *types.Member, block *types.Qualifiers) {
	c.checkFlags(&member.Qualifiers, member.Type, member.Pos)
	member.Flags |= block.Flags
	if align, found := block.Layout.Get(types.Align); found && !member.Layout.Has(types.Align) {
		member.Layout = member.Layout.With(types.Align, align)
	}
	if member.Flags.Has(types.PerView) && c.Types.IsUnsized(member.Type) {
		member.Type = c.perView(member.Type)
	}
}

func (c *Checker) checkMembers(s *types.Struct, typ types.Type) {
	for i := range s.Members {
		member, last := &s.Members[i], i == len(s.Members)-1
		if strings.HasPrefix(member.Name, "gl_") && !c.Meets(intrinsics) {
			c.errorf(member.Pos, "'%s' cannot be declared: names that start with 'gl_' are reserved", member.Name)
		}
		c.checkFormat(&member.Qualifiers, member.Type, member.Pos)
		switch element := c.Types.Element(member.Type); {
		case s.Block.Storage.IsHeap() && c.Types.Holds(member.Type, types.HoldsOpaque):
			c.checkHeapMember(s.Block.Storage, member.Type, member.Pos)
		case c.Types.Holds(member.Type, types.HoldsOpaque) && (!c.bindless() || c.Types.Holds(member.Type, types.HoldsAtomicCounter)),
			c.Types.Base(member.Type).IsCooperative():
			c.errorf(member.Pos, "a block cannot hold %s", c.typeName(member.Type))
		case member.Type.IsArray() && c.Types.Holds(element, types.HoldsUnsized):
			c.errorf(member.Pos, "only the outermost dimension of '%s' can be left without a size", member.Name)
		case c.Types.IsUnsized(member.Type) && (!last || !c.endsInRuntimeArray(s)) &&
			(c.IsES() || c.Rules == dialect.OpenGL && s.Block.Storage == types.Buffer):
			c.errorf(member.Pos, "'%s' needs a size: only the last member of a buffer can do without", member.Name)
		case s.Block.Storage == types.Input || s.Block.Storage == types.Output:
			c.implyFlat(member)
			c.checkPortValue(&member.Qualifiers, member.Type, member.Name, member.Pos)
		}
	}
	if typ != types.Invalid && s.Content&types.HoldsOpaque == 0 { // a descriptor's size is not known
		c.checkOffsets(s, typ)
	}
}

// checkOffsets checks the offsets that members ask for.
func (c *Checker) checkOffsets(s *types.Struct, typ types.Type) {
	first := slices.IndexFunc(s.Members, func(m types.Member) bool { return m.Layout.Has(types.Offset) || m.Layout.Has(types.Align) })
	if first < 0 && s.Components < 1<<16 {
		return
	}
	a := s.Block.Arrangement()
	if first >= 0 && (a.Rules == layout.None || s.Block.Layout.Value(types.Packing) >= types.PackingShared) {
		c.errorf(s.Members[first].Pos, "'offset' and 'align' need a block laid out as std140, std430 or scalar")
		return
	}
	offsets := c.Types.StructLayout(typ, a).Offsets
	ends := make([]uint64, len(offsets))
	for i := range s.Members {
		member := &s.Members[i]
		extent, _ := c.Types.Extent(member.Type, a.Of(member))
		ends[i] = offsets[i] + extent.Size
		asked, found := member.Layout.Get(types.Offset)
		switch {
		case ends[i] > 1<<32-1:
			c.errorf(member.Pos, "'%s' ends beyond the 4 GiB that an offset can reach", member.Name)
			return
		case found && uint64(asked)%extent.Align != 0:
			c.errorf(member.Pos, "the offset of '%s' must be a multiple of its alignment, %d", member.Name, extent.Align)
		case found && i > 0 && uint64(asked) < ends[i-1] && c.Rules != dialect.Vulkan:
			c.errorf(member.Pos, "the offset of '%s' lies before the end of the member before it, %d", member.Name, ends[i-1])
		}
		if i == len(ends)-1 && member.Type.IsArray() && c.Types.Length(member.Type) == (types.Size{}) {
			ends[i] = math.MaxUint64 // it runs to the end of the buffer
		}
		for other := 0; other < i && first >= 0 && c.Rules == dialect.Vulkan; other++ { // Vulkan lets offsets come in any order
			if offsets[other] < ends[i] && offsets[i] < ends[other] {
				c.errorf(member.Pos, "'%s' overlaps '%s'", member.Name, s.Members[other].Name)
				break
			}
		}
	}
}

func (c *Checker) declareBlockName(d *syntax.Decl, storage types.Storage) {
	key := blockName{storage, d.Type.Name}
	if c.local(key.name).kind != blockSymbol {
		c.declare(symbol{kind: blockSymbol, name: key.name, pos: d.Type.Pos, ref: uint32(storage)})
		return
	}
	if c.blockNames == nil {
		c.blockNames = map[blockName]bool{}
	}
	if c.blockNames[key] || c.local(key.name).ref == uint32(storage) {
		c.errorf(d.Type.Pos, "there is already a '%v' block named '%s'", storage, c.text(key.name))
	}
	c.blockNames[key] = true
}

// declareInstance binds the name of a block's instance or, if it has none, those of its members.
func (c *Checker) declareInstance(d *syntax.Decl, s *types.Struct, v *program.Variable) {
	if d.Names != nil {
		c.declare(symbol{kind: variableSymbol, name: d.Names[0].Name, pos: d.Names[0].Pos, ref: v.Index})
		return
	}
	index := 0
	for i := range d.Type.Members {
		for _, name := range d.Type.Members[i].Names {
			sym := symbol{kind: memberSymbol, name: name.Name, pos: name.Pos, ref: v.Index, member: uint32(index)}
			if index++; v.Type == types.Invalid || index > len(s.Members) {
				sym.kind = badSymbol
			}
			if earlier := c.local(name.Name); earlier.kind != memberSymbol || earlier.ref != v.Index { // else checkDistinct has spoken
				c.declare(sym)
			}
		}
	}
}

func (c *Checker) checkInstance(s *types.Struct, v *program.Variable) {
	c.checkSized(v)
	if c.IsES() && c.Types.Element(v.Type).IsArray() && !c.IsArrayed(&v.Qualifiers) && c.Rules == dialect.OpenGL {
		c.errorf(v.Pos, "in OpenGL ES, there is no array of arrays of blocks")
	}
	switch v.Storage {
	case types.Input, types.Output:
		if c.checkPortShape(v) {
			c.locateMembers(s, v)
			c.requireLocation(v)
		}
		if v.Storage == types.Output {
			c.captureMembers(s, &v.Qualifiers)
		}
	case types.Uniform, types.Buffer:
		c.checkBinding(v)
		c.checkSingleBlock(v, types.PushConstant)
		c.checkSingleBlock(v, types.ShaderRecord)
		if last := s.Members[len(s.Members)-1]; isShaderRecord(v) && c.Types.IsUnsized(last.Type) {
			c.errorf(last.Pos, "Vulkan has no runtime arrays in a shader record; give '%s' a size", last.Name)
		}
	case types.ResourceHeap, types.SamplerHeap:
		if v.Type.IsArray() {
			c.errorf(v.Pos, "a heap block cannot be an array")
		}
	case types.Shared:
	default:
		c.checkPayload(v)
	}
}

func isShaderRecord(v *program.Variable) bool {
	return v != nil && (v.Layout.Has(types.ShaderRecord) || v.Layout.Has(types.HitObjectRecord))
}

// checkSingleBlock checks a kind of block of which a shader has one, with no binding.
func (c *Checker) checkSingleBlock(v *program.Variable, kind types.LayoutID) {
	switch {
	case !v.Layout.Has(kind):
	case v.Layout.Has(types.Binding) || v.Layout.Has(types.Set) || v.Type.IsArray():
		c.errorf(v.Pos, "a %s block has no set or binding, and cannot be an array", layoutName(kind))
	case !c.Meets(banks) && slices.ContainsFunc(c.Globals, func(other *program.Variable) bool { return other.Layout.Has(kind) }):
		c.errorf(v.Pos, "a shader can have only one %s block", layoutName(kind))
	}
}

// locateMembers claims the locations of a block. If any member has its own, each gets one and the block loses its.
func (c *Checker) locateMembers(s *types.Struct, v *program.Variable) {
	next, blockHas := v.Layout.Get(types.Location)
	own := 0
	for i := range s.Members {
		if s.Members[i].Layout.Has(types.Location) || s.Members[i].Layout.Has(types.Component) {
			own++
		}
	}
	switch {
	case own == 0:
		c.claimLocation(&v.Qualifiers, c.PortType(v), v.Pos)
		return
	case !blockHas && own < len(s.Members):
		c.lacking(v.Pos, "either the block or all of its members need a location")
		return
	case c.PortType(v).IsArray():
		c.errorf(v.Pos, "the members of an array of blocks cannot have locations")
		return
	}
	for i := range s.Members {
		member := &s.Members[i]
		if location, found := member.Layout.Get(types.Location); found {
			next = location
		} else if blockHas {
			member.Layout = member.Layout.With(types.Location, next)
		}
		typ := member.Type
		if member.Flags.Has(types.PerView) && typ.IsArray() {
			typ = c.Types.Element(typ)
		}
		c.claimLocation(&member.Qualifiers, typ, member.Pos)
		next += c.Types.Locations(typ)
	}
	v.Layout = slices.DeleteFunc(slices.Clone(v.Layout), func(item types.LayoutItem) bool { return item.ID == types.Location })
}
