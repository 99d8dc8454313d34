package check

import (
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/syntax"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/layout"
)

// defaultDeclaration checks a declaration that has only qualifiers, such as "layout(triangles) in;".
func (c *Checker) defaultDeclaration(d *syntax.Decl) {
	q := c.globalQualifiers(d, onDefault)
	c.forbid(q.Flags, ^types.Flags(0), d.Pos, "a declaration that has no type")
	if !hasKeyword(d.Qualifiers, syntax.Layout) && c.Rules == dialect.OpenGL || q.Precision != types.NoPrecision {
		c.errorf(d.Pos, "this declaration has no type, so it can only set a layout")
	}
	c.checkPacking(&q, d.Pos)
	c.checkWholeSize(q.Layout, d.Pos)
	for i, item := range q.Layout {
		switch {
		case q.Layout[i+1:].Has(item.ID) && item.ID < types.FirstModeLayout:
		case item.ID >= types.FirstStageLayout:
			c.setStageLayout(item, d.Pos)
		case item.ID == types.BufferReference || item.ID == types.BufferReferenceAlign:
			c.errorf(d.Pos, "'%s' needs the name of a block", layoutName(item.ID))
		case item.ID == types.DescriptorHeap:
			c.heapByDefault |= 1 << q.Storage
		case item.ID != types.XfbStride:
			c.defaults[q.Storage] = c.defaults[q.Storage].With(item.ID, item.Value)
		}
	}
	if q.Storage == types.Output {
		c.inheritFeedback(&q)
		c.noteFeedback(&q, types.Invalid, d.Pos)
	}
}

// checkWholeSize applies OpenGL's rule that each declaration of a workgroup size gives all of it.
func (c *Checker) checkWholeSize(given types.Layout, pos diag.Pos) {
	hasSize := func(l types.Layout) bool {
		return l.Has(types.LocalSizeX) || l.Has(types.LocalSizeY) || l.Has(types.LocalSizeZ)
	}
	if c.Rules != dialect.OpenGL {
		return
	}
	if (hasSize(given) || hasSize(c.Layout)) && (given.Has(types.LocalSizeVariable) || c.Layout.Has(types.LocalSizeVariable)) {
		c.errorf(pos, "the workgroup size cannot be both fixed and variable")
	}
	for id := types.LocalSizeX; id <= types.LocalSizeZ && hasSize(given) && hasSize(c.Layout); id++ {
		if given.Has(id) != c.Layout.Has(id) && max(given.Value(id), c.Layout.Value(id)) != 1 {
			c.errorf(pos, "%s differs from an earlier declaration's", layoutName(id))
		}
	}
}

func (c *Checker) setStageLayout(item types.LayoutItem, pos diag.Pos) {
	if earlier, found := c.Layout.Get(item.ID); found {
		if earlier != item.Value {
			c.errorf(pos, "this layout contradicts an earlier one")
		}
		return
	}
	c.Layout = c.Layout.With(item.ID, item.Value)
	switch item.ID {
	case types.LocalSizeX, types.LocalSizeY, types.LocalSizeZ:
		c.checkLocalSize(item, pos)
		fallthrough
	case types.LocalSizeXID, types.LocalSizeYID, types.LocalSizeZID:
		if c.UsesWorkgroupSize {
			c.errorf(pos, "the workgroup size must be declared before gl_WorkGroupSize is used")
		}
	case types.Vertices, types.MaxPrimitives:
		c.checkOutputCount(item, pos)
		fallthrough
	case types.InputPrimitive, types.OutputPrimitive:
		for _, v := range c.Globals {
			c.sizeByStage(v, pos)
		}
	}
}

func (c *Checker) checkLocalSize(item types.LayoutItem, pos diag.Pos) {
	if c.Stage != front.Compute {
		return
	}
	if most := c.limit("gl_MaxComputeWorkGroupSize", int(item.ID-types.LocalSizeX)); item.Value > most {
		c.errorf(pos, "%s is %d, and gl_MaxComputeWorkGroupSize allows %d", layoutName(item.ID), item.Value, most)
	}
}

func (c *Checker) checkOutputCount(item types.LayoutItem, pos diag.Pos) {
	least, most := uint32(0), uint32(1<<16)
	switch c.Stage {
	case front.TessControl:
		least, most = 1, c.limit("gl_MaxPatchVertices", 0)
	case front.Mesh:
		least = 1
	case front.Geometry:
		most = c.limit("gl_MaxGeometryOutputVertices", 0)
	}
	if item.Value < least || item.Value > most {
		c.errorf(pos, "the number of outputs must be from %d to %d, and is %d", least, most, item.Value)
	}
}

// verticesIn returns the vertices in a primitive, or zero if it is none.
func verticesIn(primitive uint32, found bool) uint32 {
	if !found {
		return 0
	}
	switch grammar.ExecutionMode(primitive) {
	case grammar.ExecutionModeInputPoints, grammar.ExecutionModeOutputPoints:
		return 1
	case grammar.ExecutionModeInputLines, grammar.ExecutionModeOutputLinesEXT:
		return 2
	case grammar.ExecutionModeInputLinesAdjacency:
		return 4
	case grammar.ExecutionModeInputTrianglesAdjacency:
		return 6
	}
	return 3
}

// stageLength returns the length that the stage gives an arrayed input or output, or zero if it is not known yet.
func (c *Checker) stageLength(v *program.Variable) uint32 {
	const triangle = 3
	switch {
	case c.Stage == front.Fragment:
		return triangle
	case c.Stage == front.Geometry:
		return verticesIn(c.Layout.Get(types.InputPrimitive))
	case v.Storage == types.Input:
		return c.limit("gl_MaxPatchVertices", 0)
	case v.Builtin != nil && v.Builtin.Decoration == grammar.BuiltInPrimitiveIndicesNV:
		return c.Layout.Value(types.MaxPrimitives) * verticesIn(c.Layout.Get(types.OutputPrimitive))
	case v.Flags.Has(types.PerPrimitive), v.Builtin != nil && v.Builtin.Decoration != types.NoBuiltIn && c.Stage == front.Mesh:
		return c.Layout.Value(types.MaxPrimitives)
	}
	return c.Layout.Value(types.Vertices)
}

// sizeByStage gives an arrayed input or output its length, or checks the one it has.
func (c *Checker) sizeByStage(v *program.Variable, pos diag.Pos) {
	if !v.Type.IsArray() || !c.IsArrayed(&v.Qualifiers) || v.Builtin != nil && c.Block(v) == nil && c.Stage == front.TessControl {
		return
	}
	have, want := c.Types.Length(v.Type).Value, c.stageLength(v)
	switch {
	case want == 0:
		c.checkSameLength(v, have, pos)
	case have == 0 && v.Extent > want:
		c.errorf(pos, "'%s' is indexed with %d, and this stage gives it %d elements", v.Name, v.Extent-1, want)
	case have == 0:
		v.Type = c.Types.ArrayOf(c.Types.Element(v.Type), types.Size{Value: want})
	case have != want && (c.Stage != front.Fragment || have > want):
		c.errorf(pos, "'%s' has %d elements, and this stage gives it %d", v.Name, have, want)
	}
}

// checkSameLength compares the length of an arrayed variable with those of the ones before it.
func (c *Checker) checkSameLength(v *program.Variable, length uint32, pos diag.Pos) {
	for _, other := range c.Globals {
		if length == 0 || other.Storage != v.Storage || !other.Type.IsArray() || !c.IsArrayed(&other.Qualifiers) || c.Stage == front.Mesh {
			continue
		}
		if earlier := c.Types.Length(other.Type).Value; earlier != 0 && earlier != length {
			c.errorf(pos, "'%s' has %d elements and '%s' has %d, but both have one for each vertex", v.Name, length, other.Name, earlier)
			return
		}
	}
}

// workgroupSize returns the value of gl_WorkGroupSize.
func (c *Checker) workgroupSize(pos diag.Pos) expr {
	var axes [3]expr
	for axis := range axes {
		axes[axis] = c.constant(types.Uint, pos, uint64(max(c.Layout.Value(types.LocalSizeX+types.LayoutID(axis)), 1)))
		id, specialized := c.Layout.Get(types.LocalSizeXID + types.LayoutID(axis))
		if !specialized {
			continue
		}
		if c.sizeAxes[axis] == nil {
			q := types.Qualifiers{Storage: types.Global, Flags: types.Const, Layout: types.Layout{}.With(types.ConstantID, id)}
			c.sizeAxes[axis] = c.newVariable(program.Variable{Type: types.Uint, Qualifiers: q, Init: axes[axis]})
			c.noteSpecConstant(c.sizeAxes[axis])
		}
		axes[axis] = c.variable(c.sizeAxes[axis], pos)
	}
	return c.operation(program.NewExpr(program.Construct, types.Uint+2*types.Row, pos).WithPrecision(types.High), axes[:]...)
}

// checkPacking checks that a block, or the default for blocks, may have its packing.
func (c *Checker) checkPacking(q *types.Qualifiers, pos diag.Pos) {
	packing, found := q.Layout.Get(types.Packing)
	switch {
	case !found:
	case (q.Storage == types.Input || q.Storage == types.Output) && !q.Flags.Has(types.PerTask):
		c.errorf(pos, "inputs and outputs have no memory layout")
	case packing == uint32(layout.Std430) && q.Storage == types.Uniform && !q.Layout.Has(types.PushConstant) &&
		!c.Enabled.Has(dialect.EXT_scalar_block_layout):
		c.errorf(pos, "std430 on a uniform block needs #extension GL_EXT_scalar_block_layout")
	}
}
