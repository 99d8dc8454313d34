package check

import (
	"math"
	"slices"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/wgsl/builtin"
	"github.com/goshade/goshade/internal/front/wgsl/program"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
)

// places is a set of the things that can have attributes.
type places uint8

const (
	onMember  places = 1 << iota
	onStageIO        // a parameter or the result of an entry point
	onResource
	onOverride
	onFunction
	onStatement
	nowhere places = 0
)

const stageVariables = "an entry point's parameters and result, and struct members"

type attributeRow struct {
	name        string
	least, most int // arguments
	places      places
	usage       string
	low, high   int64 // of its number
}

var attributeRows = [program.NumAttributes]attributeRow{
	program.Align:         {"align", 1, 1, onMember, "struct members", 1, math.MaxUint32},
	program.Binding:       {"binding", 1, 1, onResource, "buffers, textures and samplers", 0, math.MaxUint32},
	program.BlendSrc:      {"blend_src", 1, 1, onMember, "struct members", 0, 1},
	program.Group:         {"group", 1, 1, onResource, "buffers, textures and samplers", 0, math.MaxUint32},
	program.ID:            {"id", 1, 1, onOverride, "overrides", 0, math.MaxUint16},
	program.Location:      {"location", 1, 1, onMember | onStageIO, stageVariables, 0, math.MaxUint32},
	program.Size:          {"size", 1, 1, onMember, "struct members", 1, math.MaxUint32},
	program.BuiltinValue:  {name: "builtin", least: 1, most: 2, places: onMember | onStageIO, usage: stageVariables},
	program.Interpolate:   {name: "interpolate", least: 1, most: 2, places: onMember | onStageIO, usage: stageVariables},
	program.Invariant:     {name: "invariant", places: onMember | onStageIO, usage: stageVariables},
	program.MustUse:       {name: "must_use", places: onFunction, usage: "functions"},
	program.Diagnostic:    {name: "diagnostic", least: 2, most: 2, places: onFunction | onStatement, usage: "functions and statements"},
	program.WorkgroupSize: {name: "workgroup_size", least: 1, most: 3, places: onFunction, usage: "compute shaders"},
	program.Vertex:        {name: "vertex", places: onFunction, usage: "functions"},
	program.Fragment:      {name: "fragment", places: onFunction, usage: "functions"},
	program.Compute:       {name: "compute", places: onFunction, usage: "functions"},
}

// AttributeNames returns the names that can follow '@'.
func AttributeNames() []string {
	var names []string
	for _, row := range attributeRows {
		names = append(names, row.name)
	}
	return names
}

// attributes checks those of a node, and returns their place in Attributes. It applies diagnostic
// filters, which the caller must undo.
func (c *Checker) attributes(id syntax.ID, at places) uint32 {
	if c.Node(id).Attributes == 0 {
		return 0
	}
	var a program.Attributes
	var controls controlSet
	errors := c.messages.Errors
	for attribute := range c.List(c.Node(id).Attributes) {
		switch kind, ok := c.attributeKind(attribute, at); {
		case !ok:
		case kind == program.Diagnostic:
			c.control(attribute, &controls)
		case a.Has(kind):
			c.errorf(attribute, "@%s is given twice", attribute)
		default:
			a.Nodes[kind] = attribute
			a.Broken = !c.attributeArguments(&a, kind, c.Node(attribute).A) || a.Broken
		}
	}
	a.Broken = a.Broken || c.messages.Errors > errors
	c.Attributes = append(c.Attributes, a)
	return uint32(len(c.Attributes) - 1)
}

func (c *Checker) attributeKind(id syntax.ID, at places) (kind program.Attribute, ok bool) {
	name := c.NameOf(id)
	if kind = c.findAttribute(name); kind == program.NumAttributes {
		c.messages.ErrorAt(c.NameRange(id), "there is no attribute @%s", name)
		c.messages.DidYouMean(c.NameRange(id), name, slices.Values(AttributeNames()))
		return 0, false
	}
	switch row, count := &attributeRows[kind], c.Count(c.Node(id).A); {
	case row.places&at == 0:
		c.errorf(id, "@%s cannot be used here; it is for %s", name, row.usage)
	case count < row.least:
		c.errorf(id, "@%s needs %s", name, diag.Count(row.least, "argument"))
	case count > row.most:
		c.errorf(id, "too many arguments for @%s, which takes %d", name, row.most)
	default:
		return kind, true
	}
	return 0, false
}

// findAttribute returns NumAttributes for an unknown name. It first tries what it last found for a name like this one.
func (c *Checker) findAttribute(name string) program.Attribute {
	if name == "" {
		return program.NumAttributes
	}
	hint := &c.attributeHints[(int(name[0])+len(name))%len(c.attributeHints)]
	if attributeRows[*hint].name == name {
		return *hint
	}
	for kind := range program.NumAttributes {
		if attributeRows[kind].name == name {
			*hint = kind
			return kind
		}
	}
	return program.NumAttributes
}

func (c *Checker) attributeArguments(a *program.Attributes, kind program.Attribute, first syntax.ID) bool {
	switch {
	case kind == program.BuiltinValue:
		return c.builtinValue(a, first)
	case kind == program.Interpolate:
		return c.interpolation(a, first)
	case kind > program.Size:
		return true
	case !c.integer(first, "an attribute's argument") || !c.checkPhase(first, program.Const, "an attribute's argument"):
		return false
	}
	n := c.intOf(first)
	switch row := &attributeRows[kind]; {
	case n < row.low:
		c.errorf(first, "@%s must be at least %d, and is %d", row.name, row.low, n)
		return false
	case n > row.high:
		c.errorf(first, "@%s must be at most %d, and is %d", row.name, row.high, n)
		return false
	case kind == program.BlendSrc:
		c.needs(a.Nodes[kind], "@blend_src", builtin.DualSourceBlending)
	}
	a.Numbers[kind] = uint32(n)
	return true
}

func (c *Checker) builtinValue(a *program.Attributes, word syntax.ID) bool {
	if a.Builtin = findBuiltinValue(c.Text(word)); a.Builtin == 0 {
		var names []string
		for _, row := range builtin.Values[1:] {
			names = append(names, row.Name)
		}
		c.choice(word, "a built-in value", names...)
		return false
	}
	c.needs(word, c.NameOf(word), builtin.Values[a.Builtin].Needs)
	switch mode := c.Node(word).Next; {
	case mode == 0:
	case a.Builtin != builtin.FragDepth:
		c.errorf(mode, "only frag_depth takes a second argument")
	default:
		a.Depth = program.DepthMode(c.choice(mode, "a depth mode", "less", "greater") + 1)
	}
	return true
}

func findBuiltinValue(name string) builtin.Value {
	for i := 1; i < len(builtin.Values); i++ {
		if builtin.Values[i].Name == name {
			return builtin.Value(i)
		}
	}
	return 0
}

var (
	interpolations = [...]string{program.Perspective: "perspective", program.Linear: "linear", program.Flat: "flat"}
	samplings      = [...]string{program.Center: "center", program.Centroid: "centroid", program.Sample: "sample", program.First: "first", program.Either: "either"}
)

// InterpolationNames returns the words that @interpolate takes.
func InterpolationNames() []string { return slices.Concat(interpolations[:], samplings[:]) }

func (c *Checker) interpolation(a *program.Attributes, word syntax.ID) bool {
	kind, sampling := c.choice(word, "a kind of interpolation", interpolations[:]...), 0
	a.Interpolation = program.Interpolation(kind)
	switch second := c.Node(word).Next; {
	case kind < 0 || second == 0:
	case a.Interpolation == program.Flat:
		sampling = c.choice(second, "a sampling of flat interpolation", samplings[program.First:]...)
		a.Sampling = program.First + program.Sampling(sampling)
	default:
		sampling = c.choice(second, "a sampling of "+c.NameOf(word)+" interpolation", samplings[:program.First]...)
		a.Sampling = program.Sampling(sampling)
	}
	return kind >= 0 && sampling >= 0
}
