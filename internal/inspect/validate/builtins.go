package validate

import (
	"fmt"
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// builtInRule is what Vulkan asks of a built-in.
type builtInRule struct {
	builtIn grammar.BuiltIn
	typ     want // of the elements, if it is an array
	length  int8 // of the array: zero if it is none, or anyLength
	in, out stages
	arrayed bool // a variable may hold one for each vertex or primitive
}

const (
	anyLength = -1

	vertexInputs  = tessellation | geometry
	vertexOutputs = preRaster | mesh
	layerOutputs  = vertex | tessEvaluation | geometry | mesh
)

// builtInRules leaves out most of the vendors' built-ins.
var builtInRules = [...]builtInRule{
	{grammar.BuiltInPosition, vec4, 0, vertexInputs, vertexOutputs, true},
	{grammar.BuiltInPointSize, f32, 0, vertexInputs, vertexOutputs, true},
	{grammar.BuiltInClipDistance, f32, anyLength, vertexInputs | fragment, vertexOutputs, true},
	{grammar.BuiltInCullDistance, f32, anyLength, vertexInputs | fragment, vertexOutputs, true},
	{grammar.BuiltInVertexId, anything, 0, 0, 0, false},
	{grammar.BuiltInInstanceId, i32, 0, hits, 0, false},
	{grammar.BuiltInPrimitiveId, i32, 0, vertexInputs | fragment | hits | mesh, geometry | mesh, true},
	{grammar.BuiltInInvocationId, i32, 0, tessControl | geometry, 0, false},
	{grammar.BuiltInLayer, i32, 0, fragment, layerOutputs, true},
	{grammar.BuiltInViewportIndex, i32, 0, fragment, layerOutputs, true},
	{grammar.BuiltInTessLevelOuter, f32, 4, tessEvaluation, tessControl, false},
	{grammar.BuiltInTessLevelInner, f32, 2, tessEvaluation, tessControl, false},
	{grammar.BuiltInTessCoord, vec3, 0, tessEvaluation, 0, false},
	{grammar.BuiltInPatchVertices, i32, 0, tessellation, 0, false},
	{grammar.BuiltInFragCoord, vec4, 0, fragment, 0, false},
	{grammar.BuiltInPointCoord, vec2, 0, fragment, 0, false},
	{grammar.BuiltInFrontFacing, aBool, 0, fragment, 0, false},
	{grammar.BuiltInSampleId, i32, 0, fragment, 0, false},
	{grammar.BuiltInSamplePosition, vec2, 0, fragment, 0, false},
	{grammar.BuiltInSampleMask, i32, anyLength, fragment, fragment, false},
	{grammar.BuiltInFragDepth, f32, 0, 0, fragment, false},
	{grammar.BuiltInHelperInvocation, aBool, 0, fragment, 0, false},
	{grammar.BuiltInNumWorkgroups, ivec3, 0, workgroups, 0, false},
	{grammar.BuiltInWorkgroupSize, ivec3, 0, workgroups, 0, false},
	{grammar.BuiltInWorkgroupId, ivec3, 0, workgroups, 0, false},
	{grammar.BuiltInLocalInvocationId, ivec3, 0, workgroups, 0, false},
	{grammar.BuiltInGlobalInvocationId, ivec3, 0, workgroups, 0, false},
	{grammar.BuiltInLocalInvocationIndex, i32, 0, workgroups, 0, false},
	{grammar.BuiltInSubgroupSize, i32, 0, everyStage, 0, false},
	{grammar.BuiltInNumSubgroups, i32, 0, workgroups, 0, false},
	{grammar.BuiltInSubgroupId, i32, 0, workgroups, 0, false},
	{grammar.BuiltInSubgroupLocalInvocationId, i32, 0, everyStage, 0, false},
	{grammar.BuiltInVertexIndex, i32, 0, vertex, 0, false},
	{grammar.BuiltInInstanceIndex, i32, 0, vertex, 0, false},
	{grammar.BuiltInCoreIDARM, i32, 0, everyStage, 0, false},
	{grammar.BuiltInCoreCountARM, i32, 0, everyStage, 0, false},
	{grammar.BuiltInCoreMaxIDARM, i32, 0, everyStage, 0, false},
	{grammar.BuiltInWarpIDARM, i32, 0, everyStage, 0, false},
	{grammar.BuiltInWarpMaxIDARM, i32, 0, everyStage, 0, false},
	{grammar.BuiltInSubgroupEqMask, ivec4, 0, everyStage, 0, false},
	{grammar.BuiltInSubgroupGeMask, ivec4, 0, everyStage, 0, false},
	{grammar.BuiltInSubgroupGtMask, ivec4, 0, everyStage, 0, false},
	{grammar.BuiltInSubgroupLeMask, ivec4, 0, everyStage, 0, false},
	{grammar.BuiltInSubgroupLtMask, ivec4, 0, everyStage, 0, false},
	{grammar.BuiltInBaseVertex, i32, 0, vertex, 0, false},
	{grammar.BuiltInBaseInstance, i32, 0, vertex, 0, false},
	{grammar.BuiltInDrawIndex, i32, 0, vertex | task | mesh, 0, false},
	{grammar.BuiltInPrimitiveShadingRateKHR, i32, 0, 0, vertex | geometry | mesh, true},
	{grammar.BuiltInDeviceIndex, i32, 0, everyStage, 0, false},
	{grammar.BuiltInViewIndex, i32, 0, everyStage &^ compute, 0, false},
	{grammar.BuiltInShadingRateKHR, i32, 0, fragment, 0, false},
	{grammar.BuiltInFragStencilRefEXT, anInt, 0, 0, fragment, false},
	{grammar.BuiltInFullyCoveredEXT, aBool, 0, fragment, 0, false},
	{grammar.BuiltInBaryCoordKHR, vec3, 0, fragment, 0, false},
	{grammar.BuiltInBaryCoordNoPerspKHR, vec3, 0, fragment, 0, false},
	{grammar.BuiltInFragSizeEXT, ivec2, 0, fragment, 0, false},
	{grammar.BuiltInFragInvocationCountEXT, i32, 0, fragment, 0, false},
	{grammar.BuiltInPrimitivePointIndicesEXT, i32, anyLength, 0, meshEXT, false},
	{grammar.BuiltInPrimitiveLineIndicesEXT, ivec2, anyLength, 0, meshEXT, false},
	{grammar.BuiltInPrimitiveTriangleIndicesEXT, ivec3, anyLength, 0, meshEXT, false},
	{grammar.BuiltInCullPrimitiveEXT, aBool, 0, 0, meshEXT, true},
	{grammar.BuiltInLaunchIdKHR, ivec3, 0, rayTracing, 0, false},
	{grammar.BuiltInLaunchSizeKHR, ivec3, 0, rayTracing, 0, false},
	{grammar.BuiltInWorldRayOriginKHR, vec3, 0, hits | miss, 0, false},
	{grammar.BuiltInWorldRayDirectionKHR, vec3, 0, hits | miss, 0, false},
	{grammar.BuiltInObjectRayOriginKHR, vec3, 0, hits, 0, false},
	{grammar.BuiltInObjectRayDirectionKHR, vec3, 0, hits, 0, false},
	{grammar.BuiltInRayTminKHR, f32, 0, hits | miss, 0, false},
	{grammar.BuiltInRayTmaxKHR, f32, 0, hits | miss, 0, false},
	{grammar.BuiltInInstanceCustomIndexKHR, i32, 0, hits, 0, false},
	{grammar.BuiltInObjectToWorldKHR, mat4x3, 0, hits, 0, false},
	{grammar.BuiltInWorldToObjectKHR, mat4x3, 0, hits, 0, false},
	{grammar.BuiltInHitTNV, f32, 0, anyHit | closestHit, 0, false},
	{grammar.BuiltInHitKindKHR, i32, 0, anyHit | closestHit, 0, false},
	{grammar.BuiltInHitTriangleVertexPositionsKHR, vec3, 3, anyHit | closestHit, 0, false},
	{grammar.BuiltInIncomingRayFlagsKHR, i32, 0, hits | miss, 0, false},
	{grammar.BuiltInRayGeometryIndexKHR, i32, 0, hits, 0, false},
	{grammar.BuiltInWarpsPerSMNV, i32, 0, everyStage, 0, false},
	{grammar.BuiltInSMCountNV, i32, 0, everyStage, 0, false},
	{grammar.BuiltInWarpIDNV, i32, 0, everyStage, 0, false},
	{grammar.BuiltInSMIDNV, i32, 0, everyStage, 0, false},
	{grammar.BuiltInCullMaskKHR, i32, 0, hits | miss, 0, false},
}

const lastCoreBuiltIn = 33 // the row of InstanceIndex

func ruleOfBuiltIn(builtIn grammar.BuiltIn) *builtInRule {
	// The rows of the core built-ins ascend with few gaps, so each is at its own value or just before it.
	if builtIn <= grammar.BuiltInInstanceIndex {
		i := min(int(builtIn), lastCoreBuiltIn)
		for builtInRules[i].builtIn > builtIn {
			i--
		}
		if builtInRules[i].builtIn == builtIn {
			return &builtInRules[i]
		}
	}
	for i := range builtInRules {
		if builtInRules[i].builtIn == builtIn {
			return &builtInRules[i]
		}
	}
	return nil
}

// builtInsOf yields the attributes of the built-in that a variable is, or of those that it holds.
func builtInsOf(c *checker, variable ir.ID) func(yield func(*attributes) bool) {
	return func(yield func(*attributes) bool) {
		if n := c.attributesOf(variable); n.has(decBuiltIn) {
			yield(n)
			return
		}
		if c.onMembers&decBuiltIn == 0 {
			return
		}
		if block := c.innermost(c.dataType(variable)); c.attributesOf(block).ofMembers&decBuiltIn != 0 {
			for i := 0; i < len(c.Args(block)) && yield(c.memberAttributes(block, i)); i++ {
			}
		}
	}
}

func checkDecoratedBuiltIn(c *checker, target ir.ID) {
	n := c.attributesOf(target)
	if !c.isVariable(target) {
		checkBuiltInType(c, n, c.Type(target), false)
		if c.Op(target) == grammar.OpConstantComposite {
			for _, part := range c.Args(target) {
				size, known := c.ConstBits(part)
				c.require(!known || size != 0, "a workgroup's size is at least 1")
			}
		}
	} else if data := c.dataType(target); data != 0 {
		checkBuiltInType(c, n, data, true)
		if c.vulkan {
			checkBuiltInClasses(c, target)
		}
	}
}

func checkBuiltInType(c *checker, n *attributes, typ ir.ID, variable bool) {
	if !c.vulkan {
		return
	}
	c.require(!n.has(decLocation|decComponent), "a built-in cannot have a Location or a Component")
	c.require(n.builtIn != grammar.BuiltInTessLevelOuter && n.builtIn != grammar.BuiltInTessLevelInner || n.has(decPatch),
		"a tessellation level must be decorated Patch")
	r := ruleOfBuiltIn(n.builtIn)
	if r == nil || fitsBuiltIn(c, r, typ) || variable && r.arrayed && c.Op(typ) == grammar.OpTypeArray && fitsBuiltIn(c, r, c.Arg(typ, 0)) {
		c.require(n.builtIn != grammar.BuiltInVertexId, "Vulkan has VertexIndex in place of VertexId")
		return
	}
	expected := r.typ.String()
	if r.length > 0 {
		expected = fmt.Sprint("array of ", r.length, " ", expected)
	} else if r.length == anyLength {
		expected = "array of " + expected
	}
	c.mismatch("the built-in "+n.builtIn.String()+" has the wrong type", expected, c.describe(typ))
}

func fitsBuiltIn(c *checker, r *builtInRule, typ ir.ID) bool {
	if r.length == 0 {
		return c.is(typ, r.typ) && (r.typ != mat4x3 || c.rows(typ) == 3)
	}
	length, known := c.length(typ)
	return c.Op(typ) == grammar.OpTypeArray && c.is(c.Arg(typ, 0), r.typ) && (r.length == anyLength || !known || length == uint64(r.length))
}

// checkBuiltInClasses checks the storage class of a variable's built-ins, whether or not it is used.
func checkBuiltInClasses(c *checker, variable ir.ID) {
	class := c.classOf(variable)
	for n := range builtInsOf(c, variable) {
		if r := ruleOfBuiltIn(n.builtIn); r != nil && r.stagesFor(class) == 0 {
			c.fail("the built-in %v cannot be in the storage class %v", n.builtIn, class)
		}
	}
}

func (r *builtInRule) stagesFor(class grammar.StorageClass) stages {
	switch class {
	case grammar.StorageClassInput:
		return r.in
	case grammar.StorageClassOutput:
		return r.out
	}
	return 0
}

func (c *entryChecker) builtInUse(n *attributes, variable ir.ID, e *entry) {
	r, class := ruleOfBuiltIn(n.builtIn), c.classOf(variable)
	if r == nil {
		return
	}
	if allowed := r.stagesFor(class); allowed&e.stage == 0 {
		c.inStages(fmt.Sprintf("the %v built-in %v", class, n.builtIn), allowed, e)
	}
	if r.arrayed && e.stage&(vertexInputs|mesh) == 0 && n == c.attributesOf(variable) && !n.has(decPerVertex) {
		c.require(fitsBuiltIn(c.checker, r, c.dataType(variable)), "in this stage, the built-in has no array of vertices around it")
	}
	switch n.builtIn {
	case grammar.BuiltInFragDepth:
		c.require(e.modes&depthReplacing != 0, "using FragDepth needs the execution mode DepthReplacing")
	case grammar.BuiltInPrimitiveId:
		if e.stage == fragment {
			c.need("PrimitiveId in a fragment shader", grammar.CapabilityGeometry, grammar.CapabilityTessellation, grammar.CapabilityMeshShadingEXT, grammar.CapabilityMeshShadingNV)
		}
	case grammar.BuiltInLayer:
		if e.stage&(vertex|tessEvaluation) != 0 {
			c.need("Layer in this stage", grammar.CapabilityShaderViewportIndexLayerEXT, grammar.CapabilityShaderLayer)
		}
	case grammar.BuiltInViewportIndex:
		if e.stage&(vertex|tessEvaluation) != 0 {
			c.need("ViewportIndex in this stage", grammar.CapabilityShaderViewportIndexLayerEXT, grammar.CapabilityShaderViewportIndex)
		}
	}
}

type claimedBuiltIn struct {
	builtIn grammar.BuiltIn
	class   grammar.StorageClass
}

// listedBuiltIns checks the built-ins of the current variable, which is in e's interface.
func (c *entryChecker) listedBuiltIns(e *entry) {
	variable, data := c.attributesOf(c.inst), c.dataType(c.inst)
	c.require(!variable.has(decLocation|decComponent), "a built-in cannot have a Location or a Component")
	c.require(variable.has(decBuiltIn) || c.attributesOf(c.innermost(data)).has(decBlock), "a struct of built-ins must be a Block")
	for n := range builtInsOf(c.checker, c.inst) {
		claim := claimedBuiltIn{n.builtIn, c.classOf(c.inst)}
		if slices.Contains(c.claimedBuiltIns, claim) {
			c.fail("the entry point has the %v built-in %v twice", claim.class, n.builtIn)
		}
		c.claimedBuiltIns = append(c.claimedBuiltIns, claim)
		if e.stage == meshEXT && claim.class == grammar.StorageClassOutput {
			c.meshBuiltIn(n, e)
		}
	}
}
