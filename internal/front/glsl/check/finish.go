package check

import (
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// finish applies the rules that need the whole shader.
func (c *Checker) finish() {
	c.checkCalls()
	c.checkExclusiveOutputs()
	c.finishFeedback()
	c.checkDerivativeGroup()
	if c.interlockSteps == 1 {
		c.errorf(c.interlockPos, "the interlock begins here and never ends")
	}
	if !c.emitsSPIRV() || c.options.Header {
		return // the rest may come from another shader of the same stage, or from the includer
	}
	for _, v := range c.Variables {
		if v.Type.Kind() >= types.KindArray {
			c.sizeByUse(v)
		}
	}
	if dialect.InWorkgroups.Has(c.Stage) {
		c.WorkgroupSize = c.workgroupSize(0)
	}
	if !c.options.Library {
		c.checkEntryPoint()
	} else if c.Main == nil && c.Stage == front.Fragment && len(c.Layout) > 0 {
		c.errorf(c.lastPos(), "a layout for the whole fragment stage has no effect in a library; declare it in the shader")
	}
}

// lastPos is where to report what is missing from the shader.
func (c *Checker) lastPos() diag.Pos {
	if c.Main != nil {
		return c.Main.Pos
	}
	return c.source.Tokens[max(len(c.source.Tokens)-2, 0)].Pos
}

var requiredLayouts = [...]struct {
	stages dialect.StageSet
	id     types.LayoutID
	form   string
}{
	{dialect.InTessControl, types.Vertices, "layout(vertices = ...) out;"},
	{dialect.InTessEvaluation | dialect.InGeometry, types.InputPrimitive, "its input primitive, as in layout(triangles) in;"},
	{dialect.InGeometry | dialect.InMesh, types.OutputPrimitive, "its output primitive, as in layout(points) out;"},
	{dialect.InGeometry | dialect.InMesh, types.Vertices, "layout(max_vertices = ...) out;"},
	{dialect.InMesh, types.MaxPrimitives, "layout(max_primitives = ...) out;"},
}

var (
	tessellation = &need{ES: 320, Extensions: exts{dialect.EXT_tessellation_shader, dialect.OES_tessellation_shader}}
	// stageNeeds are the stages that OpenGL ES 3.10 lacks.
	stageNeeds = [front.NumStages]*need{
		front.TessControl: tessellation, front.TessEvaluation: tessellation,
		front.Geometry: {ES: 320, Extensions: exts{dialect.EXT_geometry_shader, dialect.OES_geometry_shader}},
	}
)

func (c *Checker) checkEntryPoint() {
	if c.Main == nil || !c.Main.Defined {
		c.errorf(c.lastPos(), "the shader has no entry point: it needs 'void main() {...}'")
		return
	}
	if n := stageNeeds[c.Stage]; c.IsES() && !c.Meets(n) {
		c.unavailable(n, c.source.Tokens[len(c.source.Tokens)-2].Pos, "a %v shader", c.Stage)
	}
	passes := slices.ContainsFunc(c.Globals, func(v *program.Variable) bool { return v.Layout.Has(types.Passthrough) })
	if passes {
		c.passThrough()
	}
	for _, required := range requiredLayouts {
		if required.stages.Has(c.Stage) && !c.Layout.Has(required.id) {
			c.errorf(c.lastPos(), "a %v shader must declare %s%s", c.Stage, strings.TrimSuffix(required.form, ";"), c.lacks(lateLayouts))
		}
	}
}

// passThrough gives a geometry shader that passes its primitive on the output layout that this implies.
func (c *Checker) passThrough() {
	vertices := verticesIn(c.Layout.Get(types.InputPrimitive))
	if vertices == 0 || vertices > 3 {
		return
	}
	if !c.Layout.Has(types.OutputPrimitive) {
		c.Layout = c.Layout.With(types.OutputPrimitive, uint32(grammar.ExecutionModeOutputPoints)+vertices-1)
	}
	if !c.Layout.Has(types.Vertices) {
		c.Layout = c.Layout.With(types.Vertices, vertices)
	}
}

// sizeByUse ends each array that still has no size at its highest constant index.
func (c *Checker) sizeByUse(v *program.Variable) {
	isPort := (in | out).has(v.Storage) && v.Builtin == nil
	if c.Types.IsUnsized(v.Type) && v.Uses&program.Runtime == 0 && !v.Layout.Has(types.DescriptorHeap) && !v.Flags.Has(types.ByReference) {
		v.Type = c.Types.ArrayOf(c.Types.Element(v.Type), types.Size{Value: max(v.Extent, 1)})
		if isPort && !c.IsArrayed(&v.Qualifiers) {
			c.claimLaterLocations(&v.Qualifiers, v.Type, c.Types.Locations(c.Types.Element(v.Type)), v.Pos)
		}
	}
	block := c.Block(v)
	if block == nil {
		return
	}
	grown, claimed := false, uint32(0)
	if isPort {
		claimed = c.Types.Locations(c.PortType(v))
	}
	for i := range block.Members {
		member := &block.Members[i]
		if c.Types.IsUnsized(member.Type) && (i < len(block.Members)-1 || !c.endsInRuntimeArray(block)) {
			member.Type, grown = c.Types.ArrayOf(c.Types.Element(member.Type), types.Size{Value: max(member.Extent, 1)}), true
			if isPort {
				c.claimLaterLocations(&member.Qualifiers, member.Type, c.Types.Locations(c.Types.Element(member.Type)), member.Pos)
			}
		}
	}
	if grown && isPort {
		c.claimLaterLocations(&v.Qualifiers, c.PortType(v), claimed, v.Pos)
	}
	if grown && block.Content&types.HoldsOpaque == 0 {
		c.checkOffsets(block, c.Types.Base(v.Type))
	}
}

// claimLaterLocations claims the locations that a port or a member has gained since it was declared.
func (c *Checker) claimLaterLocations(q *types.Qualifiers, typ types.Type, claimed uint32, pos diag.Pos) {
	first, found := q.Layout.Get(types.Location)
	if !found {
		return
	}
	element, later := c.Types.Base(typ), *q
	if element.IsStruct() {
		element = types.Float + 3*types.Row // a struct takes its locations whole
	}
	if count := (c.Types.Locations(typ) - claimed) / c.Types.Locations(element); count > 0 {
		later.Layout = later.Layout.With(types.Location, first+claimed)
		c.claimLocation(&later, c.Types.ArrayOf(element, types.Size{Value: count}), pos)
	}
}

// checkCalls finds recursion, which GLSL forbids, and calls of functions that have no body.
// It keeps its own stack, because a chain of calls can be as long as the shader.
func (c *Checker) checkCalls() {
	const unseen, active, done = 0, 1, 2
	type frame struct {
		function *program.Function
		calls    []program.CallSite
	}
	var (
		stateRoom [32]uint8
		stackRoom [16]frame
	)
	state := append(stateRoom[:0], make([]uint8, len(c.Functions))...)
	walk := func(calls []program.CallSite, live bool) {
		for stack := append(stackRoom[:0], frame{calls: calls}); len(stack) > 0; {
			top := &stack[len(stack)-1]
			if len(top.calls) == 0 {
				if stack = stack[:len(stack)-1]; top.function != nil {
					state[top.function.Index] = done
				}
				continue
			}
			site := top.calls[0]
			switch top.calls = top.calls[1:]; state[site.Callee.Index] {
			case active:
				c.errorf(site.Pos, "this call of '%s' is recursive, which GLSL does not allow", site.Callee.Name)
			case unseen:
				state[site.Callee.Index], stack = active, append(stack, frame{site.Callee, site.Callee.Calls})
				c.requireBody(site, live)
			}
		}
	}
	if walk(c.initCalls, true); c.Main != nil {
		walk([]program.CallSite{{Callee: c.Main}}, true)
	}
	for _, f := range c.Functions {
		if f.Defined && state[f.Index] == unseen {
			walk([]program.CallSite{{Callee: f}}, c.options.Library || c.options.KeepUncalled)
		}
	}
}

func (c *Checker) requireBody(site program.CallSite, live bool) {
	if f := site.Callee; live && !f.Defined && f != c.Main && f.Instruction == nil && c.emitsSPIRV() && !c.options.Imports && !c.options.Library {
		c.errorf(site.Pos, "'%s' is called but has no body%s", c.signature(candidate{function: f}), c.lacks(sharedStages))
	}
}

// checkExclusiveOutputs checks the built-in outputs of which a shader may write only one.
func (c *Checker) checkExclusiveOutputs() {
	if c.Stage != front.Fragment {
		if slices.Contains(c.usedMembers, "gl_ClipVertex") && slices.Contains(c.usedMembers, "gl_ClipDistance") && !c.takesOpenGL() {
			c.errorf(c.lastPos(), "a shader cannot use both gl_ClipVertex and gl_ClipDistance")
		}
		return
	}
	var legacy, own *program.Variable
	for _, v := range c.Globals {
		switch {
		case v.Storage != types.Output || v.Uses&program.Written == 0 && (c.takesOpenGL() || v.Builtin == nil && !v.Layout.Has(types.Location)):
			continue
		case v.Builtin == nil:
			own = v
		case v.Name != "gl_FragColor" && v.Name != "gl_FragData":
			continue
		case legacy != nil:
			own = v
		default:
			legacy = v
		}
		if legacy != nil && own != nil {
			c.errorf(c.lastPos(), "a shader cannot use both '%s' and '%s'", legacy.Name, own.Name)
			return
		}
	}
}

func (c *Checker) checkDerivativeGroup() {
	group, found := c.Layout.Get(types.DerivativeGroup)
	if !found || c.Layout.Has(types.LocalSizeVariable) || c.Layout.Has(types.LocalSizeXID) || c.Layout.Has(types.LocalSizeYID) || c.Layout.Has(types.LocalSizeZID) {
		return
	}
	x, y, z := max(c.Layout.Value(types.LocalSizeX), 1), max(c.Layout.Value(types.LocalSizeY), 1), max(c.Layout.Value(types.LocalSizeZ), 1)
	if group == uint32(grammar.ExecutionModeDerivativeGroupQuadsKHR) && (x%2 != 0 || y%2 != 0) {
		c.errorf(c.lastPos(), "derivatives in quads need a workgroup whose width and height are even")
	} else if x*y*z%4 != 0 {
		c.errorf(c.lastPos(), "derivatives need a workgroup whose size is a multiple of four")
	}
}
