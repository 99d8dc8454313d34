package check

import (
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/eval"
)

// This file has the rules for ports: the inputs and outputs of a stage.

const (
	holdsBool    types.Content = 1 << eval.Bool
	holdsDouble  types.Content = 1 << eval.Float64
	holdsEncoded types.Content = 1<<eval.BFloat16 | 1<<eval.FloatE5M2 | 1<<eval.FloatE4M3
	holds64Bits                = holdsDouble | 1<<eval.Int64 | 1<<eval.Uint64
	holdsInt     types.Content = 1<<(eval.Uint64+1) - 1<<eval.Int8

	// maxPortComponents is far more than any device has, and keeps walks over a port's type short.
	maxPortComponents = 1 << 18
	maxLocations      = 4096
)

var (
	attributeArrays  = &need{Desktop: 150}
	attributeDoubles = &need{Desktop: 410, Extensions: exts{dialect.ARB_vertex_attrib_64bit, dialect.NV_gpu_shader5}}
	structPorts      = &need{Desktop: 150, ES: 300}
)

// checkPort checks an input or an output that is no block. A legacy one is an attribute or a varying.
func (c *Checker) checkPort(v *program.Variable, legacy bool) {
	if !c.checkPortShape(v) {
		return
	}
	typ := c.PortType(v)
	c.checkPortValue(&v.Qualifiers, typ, v.Name, v.Pos)
	if legacy && c.Rules != dialect.Relaxed && c.Types.Holds(typ, holdsInt|types.HoldsStruct) && !c.Enabled.Has(dialect.EXT_gpu_shader4) &&
		(!c.Meets(unsignedIntegers) || c.Types.Holds(typ, types.HoldsStruct)) {
		c.errorf(v.Pos, "an attribute or a varying cannot be %s", c.typeName(typ))
	}
	if legacy && v.Layout.Has(types.Location) && c.Rules == dialect.OpenGL && !c.IsES() && !c.Enabled.Has(dialect.ARB_separate_shader_objects) {
		c.errorf(v.Pos, "a location goes with 'in' and 'out', not with 'attribute' or 'varying'")
	}
	if legacy && v.Flags.Has(types.Interpolation) && c.Rules == dialect.OpenGL && !c.Enabled.Has(dialect.EXT_gpu_shader4) {
		c.errorf(v.Pos, "'%s' goes with 'in' and 'out', not with 'varying'", flagName(v.Flags&types.Interpolation))
	}
	switch {
	case v.Storage == types.Input && c.Stage == front.Vertex:
		c.checkAttribute(v)
	case v.Storage == types.Output && c.Stage == front.Fragment:
		c.checkFragmentOutput(v)
	case c.Types.Holds(typ, types.HoldsStruct) && !c.require(structPorts, v.Pos, "a struct as an input or an output"):
	case c.IsES() && (c.Stage == front.Vertex || c.Stage == front.Fragment) && c.Types.Summary(typ).Depth > 1:
		c.errorf(v.Pos, "in OpenGL ES, an input or an output cannot have arrays or structs within arrays or structs")
	}
	if v.Layout.Has(types.Index) && (!v.Layout.Has(types.Location) || v.Layout.Value(types.Index) > 1) {
		c.errorf(v.Pos, "'index' must be 0 or 1, and needs a location")
	}
	c.claimLocation(&v.Qualifiers, typ, v.Pos)
	c.requireLocation(v)
	if v.Storage == types.Output {
		c.inheritFeedback(&v.Qualifiers)
		c.noteFeedback(&v.Qualifiers, v.Type, v.Pos)
	}
}

// checkPortShape checks what blocks and other ports have in common, and sizes an arrayed one.
func (c *Checker) checkPortShape(v *program.Variable) bool {
	switch {
	case v.Type == types.Invalid:
		return false
	case c.Stage == front.Compute || dialect.InRayTracing.Has(c.Stage) && v.Storage == types.Output,
		!v.Flags.Has(types.PerTask) && (c.Stage == front.Task || c.Stage == front.Mesh && v.Storage == types.Input):
		c.errorf(v.Pos, "a %v shader cannot declare '%v' variables", c.Stage, v.Storage)
		return false
	case c.Types.Summary(v.Type).Components > maxPortComponents:
		c.errorf(v.Pos, "an input or an output cannot have more than %d components", maxPortComponents)
		return false
	case c.IsArrayed(&v.Qualifiers) && !v.Type.IsArray() && !v.Layout.Has(types.Passthrough):
		c.errorf(v.Pos, "this must be an array: in a %v shader it has an element for each vertex or primitive", c.Stage)
		return false
	}
	c.sizeByStage(v, v.Pos)
	return true
}

// checkPortValue checks a port that is no block, or a member of one that is.
func (c *Checker) checkPortValue(q *types.Qualifiers, typ types.Type, name string, pos diag.Pos) {
	isInput := q.Storage == types.Input
	needsFlat := isInput && c.Stage == front.Fragment && c.Rules != dialect.Relaxed ||
		!isInput && c.Stage == front.Vertex && c.IsES() && c.Version == 300 && c.Rules == dialect.OpenGL
	switch {
	case c.Types.Holds(typ, holdsBool) && !q.Flags.Has(types.PerTask):
		c.errorf(pos, "an input or an output cannot be, or hold, a bool")
	case c.Types.Holds(typ, holdsEncoded|types.HoldsOther) &&
		c.Types.Base(typ).Kind() != types.KindIntrinsic && !q.Flags.Has(types.PerTask):
		c.errorf(pos, "an input or an output cannot be %s", c.typeName(typ))
	case needsFlat && !q.Flags.Has(types.Flat|types.ExplicitInterpolation|types.PerVertex) &&
		c.Types.Holds(typ, holdsInt|holdsDouble|types.HoldsOpaque):
		c.errorf(pos, "'%s' must be flat, because %s cannot be interpolated", name, c.typeName(typ))
	case q.Flags.Has(types.Patch) && isInput != (c.Stage == front.TessEvaluation):
		c.errorf(pos, "'patch' is for outputs of tessellation control shaders and inputs of evaluation shaders")
	case q.Flags.Has(types.Patch) && !c.takesOpenGL():
		c.forbid(q.Flags, types.Interpolation, pos, "a patch variable")
	case q.Flags.Has(types.PerPrimitive) && isInput != (c.Stage == front.Fragment):
		c.errorf(pos, "only outputs of mesh shaders and inputs of fragment shaders can be per primitive")
	case !isInput:
		c.forbid(q.Flags, types.PerVertex, pos, "an output")
	}
	if q.Flags.Has(types.Invariant) {
		c.checkInvariant(q, name, pos)
	}
}

// implyFlat makes a member of an input block flat if it can be nothing else. glslc overlooks the
// missing qualifier there, so shaders leave it out.
func (c *Checker) implyFlat(member *types.Member) {
	if c.Stage == front.Fragment && member.Storage == types.Input && !c.takesOpenGL() &&
		!member.Flags.Has(types.Interpolation) && c.Types.Holds(member.Type, holdsInt|holdsDouble) {
		if member.Flags |= types.Flat; c.options.AllWarnings {
			c.list.Warnf(member.Pos, "'%s' should be declared flat, because %s cannot be interpolated", member.Name, c.typeName(member.Type))
		}
	}
}

func (c *Checker) checkAttribute(v *program.Variable) {
	c.forbid(v.Flags, types.Interpolation|types.Auxiliary, v.Pos, "a vertex shader's input")
	switch {
	case c.Types.Holds(v.Type, types.HoldsStruct):
		c.errorf(v.Pos, "a vertex shader's input cannot be a struct")
	case v.Type.IsArray():
		c.require(attributeArrays, v.Pos, "an array as a vertex shader's input")
	}
	if c.Types.Holds(v.Type, holdsDouble) {
		c.require(attributeDoubles, v.Pos, "a double as a vertex shader's input")
	}
}

func (c *Checker) checkFragmentOutput(v *program.Variable) {
	c.forbid(v.Flags, types.Interpolation|types.Auxiliary, v.Pos, "a fragment shader's output")
	if c.Types.Holds(v.Type, types.HoldsStruct|types.HoldsMatrix|types.HoldsOpaque|holds64Bits) || c.IsES() && c.Types.Summary(v.Type).Depth > 1 {
		c.errorf(v.Pos, "a fragment shader's output cannot be %s", c.typeName(v.Type))
	}
}

func (c *Checker) requireLocation(v *program.Variable) {
	if c.emitsSPIRV() && c.Rules != dialect.Relaxed && !c.options.AutoLocations && c.NeedsLocation(v) {
		c.lacking(v.Pos, "this '%v' needs layout(location = ...), or the flag -fauto-map-locations", v.Storage)
	}
}

// claim is a range of locations that something has taken.
type claim struct {
	storage     types.Storage
	index       uint32
	first, end  uint32
	components  uint8 // a bit for each
	spare       uint8 // those that every second location leaves free, as a dvec3 does
	kind        eval.Scalar
	interpolate types.Flags
	pos         diag.Pos
}

const allComponents = 0b1111

// at returns the components that the claim takes of a location.
func (c *claim) at(location uint32) uint8 {
	switch {
	case location < c.first || location >= c.end:
		return 0
	case (location-c.first)%2 == 1:
		return c.components &^ c.spare
	}
	return c.components
}

// claimLocation checks the location and component of a port or a member, and that nothing else has them.
func (c *Checker) claimLocation(q *types.Qualifiers, typ types.Type, pos diag.Pos) {
	first, found := q.Layout.Get(types.Location)
	component, hasComponent := q.Layout.Get(types.Component)
	if !found {
		if hasComponent {
			c.lacking(pos, "'component' needs a location")
		}
		return
	}
	base := c.Types.Base(typ)
	taken := claim{storage: q.Storage, index: q.Layout.Value(types.Index), first: first, end: first + c.Types.Locations(typ), components: allComponents, pos: pos}
	words := uint32(base.Rows() * max(base.Scalar().Bits()/32, 1))
	switch simple := base.IsScalar() || base.IsVector(); {
	case first >= maxLocations && c.emitsSPIRV():
		c.errorf(pos, "a location must be below %d%s", maxLocations, c.lacks("higher ones"))
	case hasComponent && !simple:
		c.errorf(pos, "'component' is only for scalars and vectors, and arrays of them")
	case hasComponent && component+words > 4:
		c.errorf(pos, "%s does not fit in a location from component %d on", c.typeName(base), component)
	case hasComponent && base.Scalar().Bits() == 64 && component%2 != 0:
		c.errorf(pos, "a 64-bit type cannot start at component %d", component)
	case simple:
		taken.kind, taken.interpolate = base.Scalar(), q.Flags&(types.Interpolation|types.Auxiliary)&^types.Smooth
		if words <= 4 {
			taken.components = (1<<words - 1) << component
		} else {
			taken.spare = allComponents &^ (1<<(words-4) - 1)
		}
	}
	if aliases := q.Storage == types.Input && c.Stage == front.Vertex && !c.IsES() && (c.Rules == dialect.OpenGL || c.Rules == dialect.OpenGLSPIRV); !aliases {
		c.claim(taken)
	}
}

func (c *Checker) claim(taken claim) {
	for _, other := range c.claims {
		if other.storage != taken.storage || other.index != taken.index || other.end <= taken.first || taken.end <= other.first {
			continue
		}
		switch at := max(other.first, taken.first); {
		case other.at(at)&taken.at(at) != 0 || other.at(at+1)&taken.at(at+1) != 0:
			c.errorf(taken.pos, "location %d is already in use%s", at, c.lacksAliases(taken.storage))
		case other.kind.IsFloat() != taken.kind.IsFloat() || other.kind.Bits() != taken.kind.Bits() || other.interpolate != taken.interpolate:
			c.errorf(taken.pos, "what shares location %d must have the same kind of components and the same interpolation%s", at, c.lacksAliases(taken.storage))
		default:
			continue
		}
		c.list.Notef(other.pos, "its other user is here")
		return
	}
	c.claims = append(c.claims, taken)
}
