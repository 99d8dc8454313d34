package validate

import (
	"math/bits"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// maxLocations is far more than any device has. Clashes beyond it are not looked for.
const maxLocations = 4096

// Each location exists once in each space.
const (
	spaceOutput = 1 << iota
	spacePatch
	spaceSecondSource
	spaces
)

// stageVariable applies Vulkan's rules to the current variable, an input or an output of e.
func (c *entryChecker) stageVariable(e *entry, n *attributes, input bool) {
	data := c.dataType(c.inst)
	if data == 0 {
		return
	}
	c.require(!c.contains(data, hasAddress), "an input or output cannot hold a pointer to PhysicalStorageBuffer")
	if n.has(decInterpolation) {
		c.require(e.stage != vertex || !input, "a vertex shader's inputs are not interpolated")
		c.require(e.stage != fragment || input, "a fragment shader's outputs are not interpolated")
	}
	c.require(!n.has(decIndex) || e.stage == fragment, "Index is for a fragment shader's outputs")
	c.require(!n.has(decPerPrimitive) || e.stage != fragment || input, "a fragment shader's outputs cannot be PerPrimitiveEXT")
	c.require(!n.has(decPerPrimitive) || e.stage != meshEXT || !input, "a mesh shader's inputs cannot be PerPrimitiveEXT")
	if n.has(decPerVertex) {
		c.require(e.stage == fragment && c.isArray(data), "PerVertexKHR is for a fragment shader's inputs that are arrays")
	} else if e.stage == fragment && input && !n.has(decFlat) {
		c.require(!c.contains(data, needsFlat) || !c.is(data, lanes), "a fragment shader's integer and double inputs must be Flat")
	}
	c.require(e.stage != meshEXT || input || c.isArray(data), "a mesh shader's outputs are arrays")
	if isBuiltIn(c.checker, c.inst, data) {
		c.listedBuiltIns(e)
		return
	}
	if e.stage&(preRaster|fragment) == 0 {
		return
	}
	space := 0
	if !input {
		space |= spaceOutput
	}
	if n.has(decPatch) {
		space |= spacePatch
	}
	if n.index == 1 {
		space |= spaceSecondSource
	}
	perVertex := e.stage == tessControl || input && e.stage&(tessEvaluation|geometry) != 0 || n.has(decPerVertex)
	if perVertex && !n.has(decPatch) {
		data = c.unarrayed(data)
	}
	c.assignLocations(n, data, space)
}

func (c *entryChecker) assignLocations(n *attributes, data ir.ID, space int) {
	block := c.attributesOf(data)
	if n.has(decLocation) {
		c.require(block.ofMembers&decLocation == 0, "a variable with a Location cannot have members with their own")
		c.occupy(data, n, space)
		return
	}
	c.require(block.has(decBlock), "an input or output that is not a built-in needs a Location")
	for i, member := range c.Args(data) {
		n := c.memberAttributes(data, i)
		c.require(n.has(decLocation), "a block with no Location needs one on each member")
		c.occupy(member, n, space)
	}
}

// occupy claims the components that a type takes from the location and component in n.
func (c *entryChecker) occupy(typ ir.ID, n *attributes, space int) {
	if count := c.Components(typ); c.is(typ, numbers|bits32) && c.Op(typ) != grammar.OpTypeVectorIdEXT && count <= 4 && n.component == 0 && n.location < maxLocations {
		c.take(uint64(n.location), space, 1<<count-1)
		return
	}
	element := c.innermost(typ)
	each, total := c.locationsOf(element), c.locationsOf(typ)
	words := 4 * each
	if c.is(element, lanes) {
		words = c.wordsOf(element)
	}
	for location := uint64(n.location); location < min(uint64(n.location)+total, maxLocations); location += each {
		first := 4*location + uint64(n.component)
		for word := first; word < min(first+words, 4*maxLocations); word++ {
			c.take(word/4, space, 1<<(word%4))
		}
	}
}

// take claims some components of one location, given as a bit for each.
func (c *entryChecker) take(location uint64, space int, components uint8) {
	slot := int(location)*spaces + space
	if slot >= len(c.locations) {
		c.locations = append(c.locations, make([]uint8, slot+1-len(c.locations))...)
	}
	if clash := c.locations[slot] & components; clash != 0 {
		c.fail("component %d of location %d is taken by another variable of the entry point", bits.TrailingZeros8(clash), location)
	}
	c.locations[slot] |= components
}

// wordsOf returns how many components of locations a scalar or a vector takes.
func (c *entryChecker) wordsOf(typ ir.ID) uint64 {
	return uint64(c.Components(typ)) * max(c.scalarBytes(c.Scalar(typ))/4, 1)
}

// locationsOf returns how many locations a type takes, up to maxLocations.
func (c *entryChecker) locationsOf(typ ir.ID) uint64 {
	switch c.Op(typ) {
	case grammar.OpTypeMatrix, grammar.OpTypeArray:
		length, _ := c.length(typ)
		return min(min(max(length, 1), maxLocations)*c.locationsOf(c.Arg(typ, 0)), maxLocations)
	case grammar.OpTypeStruct:
		n := c.usageOf(typ)
		c.require(c.attributesOf(typ).ofMembers&decLocation == 0, "the members of a struct inside an input or output cannot have a Location")
		if n.locations == 0 {
			for _, member := range c.Args(typ) {
				n.locations = min(n.locations+uint32(c.locationsOf(member)), maxLocations)
			}
			n.locations = max(n.locations, 1)
		}
		return uint64(n.locations)
	}
	if !c.is(typ, numbers) && (c.handleBits == 0 || !c.contains(typ, hasOpaque)) {
		c.mismatch("the type cannot have a location", "numbers, or a composite of them", c.describe(typ))
	}
	return (c.wordsOf(typ) + 3) / 4
}
