package validate

import "github.com/goshade/goshade/internal/spv/grammar"

func checkTaskPayload(c *checker) {
	if len(c.args) > 3 {
		wantVariable(c, 3, grammar.StorageClassTaskPayloadWorkgroupEXT, grammar.StorageClassTaskPayloadWorkgroupEXT)
	}
}

func checkSetMeshOutputs(c *checker) { c.function.meshOutputs = c.inst }

// meshCounts checks the current OpSetMeshOutputsEXT against an entry point's modes.
func (c *entryChecker) meshCounts(e *entry) {
	vertices, _ := c.ConstBits(c.args[0])
	primitives, _ := c.ConstBits(c.args[1])
	c.atMost("vertices for the mode OutputVertices", int(e.vertices), int(vertices))
	c.atMost("primitives for the mode OutputPrimitivesEXT", int(e.primitives), int(primitives))
}

// meshBuiltIn checks a built-in of the current variable, an output of a mesh shader.
func (c *entryChecker) meshBuiltIn(n *attributes, e *entry) {
	switch n.builtIn {
	case grammar.BuiltInPrimitiveId, grammar.BuiltInLayer, grammar.BuiltInViewportIndex, grammar.BuiltInCullPrimitiveEXT, grammar.BuiltInPrimitiveShadingRateKHR:
		if !n.has(decPerPrimitive) && !c.attributesOf(c.inst).has(decPerPrimitive) {
			c.fail("a mesh shader's built-in %v must be PerPrimitiveEXT", n.builtIn)
		}
	case grammar.BuiltInPrimitivePointIndicesEXT, grammar.BuiltInPrimitiveLineIndicesEXT, grammar.BuiltInPrimitiveTriangleIndicesEXT:
		if mode := (meshOutputs &^ (meshOutputs << 1)) << (n.builtIn - grammar.BuiltInPrimitivePointIndicesEXT); e.modes&mode == 0 {
			c.fail("the built-in %v needs the execution mode %v", n.builtIn, mode)
		}
	default:
		return
	}
	if length, known := c.length(c.dataType(c.inst)); known && c.isArray(c.dataType(c.inst)) {
		c.equal("elements for the mode OutputPrimitivesEXT", int(e.primitives), int(length))
	}
}
