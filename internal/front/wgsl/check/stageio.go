package check

import (
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/wgsl/builtin"
	"github.com/goshade/goshade/internal/front/wgsl/program"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
	"github.com/goshade/goshade/internal/front/wgsl/types"
)

const maxClipDistances = 8

// checkStageVariable checks the attributes that make a member, a parameter or a result an input
// or an output, as far as that does not depend on the stage.
func (c *Checker) checkStageVariable(id syntax.ID) {
	a, typ := c.AttributesOf(id), c.Info(id).Type
	errors, located := c.messages.Errors, a.Has(program.Location)
	switch row := &builtin.Values[a.Builtin]; {
	case a.Broken:
	case located && (!typ.IsScalarOrVector() || typ.Scalar() == types.Bool):
		c.errorf(c.Node(id).A, "@location is for a number or a vector of numbers, not '%s'", typ)
	case !located && a.Has(program.Interpolate):
		c.errorf(a.Nodes[program.Interpolate], "@interpolate needs a @location")
	case !located && a.Has(program.BlendSrc):
		c.errorf(a.Nodes[program.BlendSrc], "@blend_src needs @location(0)")
	case a.Has(program.Invariant) && a.Builtin != builtin.Position:
		c.errorf(a.Nodes[program.Invariant], "@invariant is only for @builtin(position)")
	case a.Builtin == builtin.ClipDistance:
		if typ.Kind() != types.Array || c.Types.Elem(typ) != types.F32 || uint(c.Types.NumParts(typ)-1) >= maxClipDistances {
			c.errorf(c.Node(id).A, "clip_distances must be an array of up to %d f32, not '%s'", maxClipDistances, typ)
		}
	case a.Builtin != 0 && typ != types.Vector(row.Scalar, row.Length):
		c.errorf(c.Node(id).A, "%s must be a '%s', not '%s'", row.Name, types.Vector(row.Scalar, row.Length), typ)
	}
	if c.messages.Errors > errors {
		a.Broken = true
	}
}

func (c *Checker) addLocation(set *slotIndex, id syntax.ID) {
	a := c.AttributesOf(id)
	if a.Broken || !a.Has(program.Location) {
		return
	}
	if other := set.put(a.Numbers[program.BlendSrc], a.Numbers[program.Location], id); other != 0 {
		c.errorf(a.Nodes[program.Location], "'%s' and '%s' both have @location(%d)", other, id, a.Numbers[program.Location])
		a.Broken = true
	}
}

// checkBlendSources checks a struct that has a member with @blend_src.
func (c *Checker) checkBlendSources(structure syntax.ID) {
	var source, stray syntax.ID
	count := 0
	for member := range c.List(c.Node(structure).A) {
		switch a := c.AttributesOf(member); {
		case a.Broken:
			return
		case !a.Has(program.Location):
		case !a.Has(program.BlendSrc) || a.Numbers[program.Location] != 0:
			if stray = member; a.Has(program.BlendSrc) {
				source = member
			}
		case count > 0 && c.Info(member).Type != c.Info(source).Type:
			c.errorf(member, "the two blend sources must have one type")
			return
		default:
			source, count = member, count+1
		}
	}
	if source != 0 && (stray != 0 || count != 2) {
		c.errorf(max(stray, source), "dual-source blending needs just two locations: @location(0) @blend_src(0) and @location(0) @blend_src(1)")
	}
}

// interfaceSide holds the inputs or the outputs of an entry point.
type interfaceSide struct {
	entry     *program.Function
	output    bool
	locations slotIndex
	builtins  [len(builtin.Values)]syntax.ID
	broken    bool
}

func (c *Checker) checkInterface(f *program.Function) {
	inputs, outputs := interfaceSide{entry: f}, interfaceSide{entry: f, output: true}
	for param := range c.List(c.Node(f.Decl).A) {
		c.addToSide(&inputs, param)
	}
	if result := c.Node(f.Decl).B; result != 0 {
		c.addToSide(&outputs, result)
	}
	if f.Stage == front.Vertex && outputs.builtins[builtin.Position] == 0 && !outputs.broken {
		c.errorf(f.Decl, "the vertex shader '%s' must return @builtin(position)", f.Decl)
	}
}

func (c *Checker) addToSide(side *interfaceSide, decl syntax.ID) {
	if c.Info(decl).Class == program.Invalid || c.AttributesOf(decl).Broken {
		side.broken = true
		return
	}
	errors := c.messages.Errors
	for id := range c.StageVariables(decl) {
		if c.AttributesOf(id).Broken {
			side.broken = true
		} else if c.addVariable(side, id); c.messages.Errors > errors {
			if side.broken = true; id != decl {
				c.notef(side.entry.Decl, "'%s' uses the struct as an %s", side.entry.Decl, side.direction())
			}
			return
		}
	}
}

func (s *interfaceSide) direction() string {
	if s.output {
		return "output"
	}
	return "input"
}

func (c *Checker) addVariable(side *interfaceSide, id syntax.ID) {
	a, typ, stage := c.AttributesOf(id), c.Info(id).Type, side.entry.Stage
	row := &builtin.Values[a.Builtin]
	allowed := row.In
	if side.output {
		allowed = row.Out
	}
	interpolated := side.output == (stage == front.Vertex)
	switch {
	case typ.Kind() == types.Struct:
		c.errorf(id, "a struct of inputs or outputs cannot have another struct in it")
	case stage == front.Compute && side.output:
		c.errorf(id, "a compute shader returns nothing")
	case a.Builtin != 0 && a.Has(program.Location):
		c.errorf(a.Nodes[program.Location], "a built-in value cannot have a @location")
	case a.Builtin != 0 && !allowed.Has(stage):
		c.errorf(a.Nodes[program.BuiltinValue], "%s is not an %s of a %s shader", row.Name, side.direction(), stage)
	case a.Builtin != 0 && side.builtins[a.Builtin] != 0:
		c.errorf(a.Nodes[program.BuiltinValue], "'%s' has %s as an %s twice", side.entry.Decl, row.Name, side.direction())
	case a.Builtin != 0:
		side.builtins[a.Builtin] = id
	case !a.Has(program.Location):
		c.errorf(id, "an entry point's %s needs @location or @builtin", side.direction())
	case stage == front.Compute:
		c.errorf(a.Nodes[program.Location], "a compute shader's inputs are all built-in values, and cannot have a @location")
	case a.Has(program.BlendSrc) && (stage != front.Fragment || !side.output):
		c.errorf(a.Nodes[program.BlendSrc], "@blend_src is for the outputs of a fragment shader")
	case interpolated && typ.IsInt() && a.Interpolation != program.Flat:
		c.errorf(id, "an integer that passes between stages needs @interpolate(flat)")
	default:
		c.addLocation(&side.locations, id)
	}
}
