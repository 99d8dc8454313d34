package validate

import (
	"math/bits"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// constantWord checks a scope or semantics operand, and returns its value if that is fixed.
func constantWord(c *checker, n int) (value uint32, known bool) {
	c.want(n, i32)
	word, known := c.ConstBits(c.args[n])
	if !known && c.shader {
		c.want(n, constant)
		c.require(c.hasAny(grammar.CapabilityCooperativeMatrixKHR, grammar.CapabilityCooperativeMatrixNV),
			"in a shader, scopes and memory semantics cannot be specialized")
	}
	return uint32(word), known
}

func scopeOperand(c *checker, n int) (scope grammar.Scope, known bool) {
	value, known := constantWord(c, n)
	if known && grammar.Scope(value) > grammar.ScopeShaderCallKHR {
		c.fail("%d is not a scope", value)
	}
	return grammar.Scope(value), known
}

func checkExecutionScope(c *checker, n int) {
	scope, known := scopeOperand(c, n)
	if !known {
		return
	}
	nonUniform := c.op.Info().Class == grammar.ClassNonUniform || c.op == grammar.OpGroupNonUniformRotateKHR
	if nonUniform || c.vulkan {
		c.require(scope == grammar.ScopeSubgroup || scope == grammar.ScopeWorkgroup, "the execution scope is Subgroup or Workgroup")
	}
	if c.vulkan && scope == grammar.ScopeWorkgroup {
		c.require(!nonUniform || c.options.Env.Version == 10, "in Vulkan, a non-uniform operation's scope is Subgroup")
		c.restrict(&workgroupScope)
	}
}

func checkMemoryScope(c *checker, n int) {
	scope, known := scopeOperand(c, n)
	switch {
	case !known:
	case scope == grammar.ScopeQueueFamily:
		c.need("QueueFamily scope", grammar.CapabilityVulkanMemoryModel)
	case scope == grammar.ScopeDevice && c.has(grammar.CapabilityVulkanMemoryModel):
		c.need("Device scope under the Vulkan memory model", grammar.CapabilityVulkanMemoryModelDeviceScope)
	case !c.vulkan:
	case scope == grammar.ScopeCrossDevice:
		c.fail("Vulkan has no CrossDevice scope")
	case scope == grammar.ScopeSubgroup && c.options.Env.Version == 10:
		c.need("in Vulkan 1.0, Subgroup scope", grammar.CapabilitySubgroupBallotKHR, grammar.CapabilitySubgroupVoteKHR, grammar.CapabilityGroupNonUniformPartitionedEXT)
	case scope == grammar.ScopeShaderCallKHR:
		c.restrict(&shaderCallScope)
	case scope == grammar.ScopeWorkgroup && c.model == grammar.MemoryModelGLSL450:
		c.restrict(&glslWorkgroupScope)
	case scope == grammar.ScopeWorkgroup:
		c.restrict(&workgroupScope)
	}
}

const (
	acquiring     = grammar.MemorySemanticsAcquire | grammar.MemorySemanticsAcquireRelease
	releasing     = grammar.MemorySemanticsRelease | grammar.MemorySemanticsAcquireRelease
	memoryOrders  = acquiring | releasing | grammar.MemorySemanticsSequentiallyConsistent
	vulkanMemory  = grammar.MemorySemanticsUniformMemory | grammar.MemorySemanticsWorkgroupMemory | grammar.MemorySemanticsImageMemory | grammar.MemorySemanticsOutputMemory
	modelFeatures = grammar.MemorySemanticsOutputMemory | grammar.MemorySemanticsMakeAvailable | grammar.MemorySemanticsMakeVisible | grammar.MemorySemanticsVolatile
)

// checkSemantics checks memory semantics, which follow their memory scope.
func checkSemantics(c *checker, n int) {
	value, known := constantWord(c, n)
	if !known {
		return
	}
	s := grammar.MemorySemantics(value)
	order := s & memoryOrders
	c.require(order&(order-1) == 0, "memory semantics have at most one order")
	c.require(order != grammar.MemorySemanticsSequentiallyConsistent || !c.vulkan && c.model != grammar.MemoryModelVulkan,
		"Vulkan has no SequentiallyConsistent order")
	c.require(s&grammar.MemorySemanticsUniformMemory == 0 || c.shader, "UniformMemory needs the capability Shader")
	c.require(s&modelFeatures == 0 || c.has(grammar.CapabilityVulkanMemoryModel), "these memory semantics need the capability VulkanMemoryModel")
	c.require(s&grammar.MemorySemanticsVolatile == 0 || c.op.Info().Class == grammar.ClassAtomic, "Volatile semantics are only for atomics")
	c.require(s&grammar.MemorySemanticsMakeAvailable == 0 || s&releasing != 0, "MakeAvailable needs Release or AcquireRelease")
	c.require(s&grammar.MemorySemanticsMakeVisible == 0 || s&acquiring != 0, "MakeVisible needs Acquire or AcquireRelease")
	c.require(s&acquiring == 0 || c.op != grammar.OpAtomicStore && c.op != grammar.OpAtomicFlagClear, "an atomic store cannot acquire")
	c.require(s&releasing == 0 || c.op != grammar.OpAtomicLoad, "an atomic load cannot release")
	if !c.vulkan && c.model != grammar.MemoryModelVulkan {
		return
	}
	c.require(order != 0 || c.op != grammar.OpMemoryBarrier, "in Vulkan, a memory barrier needs a memory order")
	c.require((order != 0) == (s&vulkanMemory != 0), "in Vulkan, memory semantics have both an order and a kind of memory, or neither")
	scope, known := c.ConstBits(c.args[min(n-1, 1)])
	c.require(order == 0 || !known || grammar.Scope(scope) != grammar.ScopeInvocation, "in Vulkan, Invocation scope takes no memory order")
}

func checkControlBarrier(c *checker) {
	if c.Version < grammar.V1_3 {
		c.restrict(&earlyBarrier)
	}
}

// checkAtomic checks an atomic instruction's pointer against its result or its value.
func checkAtomic(c *checker) {
	data := c.typ
	switch c.op {
	case grammar.OpAtomicStore:
		data = c.argType(3)
	case grammar.OpAtomicFlagTestAndSet, grammar.OpAtomicFlagClear:
		c.want(0, pointerTo|i32)
		data = c.Pointee(c.argType(0))
	}
	checkDereference(c, 0, "the atomic's value", data)
	checkAtomicType(c, data)
	switch class := c.StorageClass(c.argType(0)); class {
	case grammar.StorageClassUniform, grammar.StorageClassStorageBuffer, grammar.StorageClassWorkgroup, grammar.StorageClassImage,
		grammar.StorageClassPhysicalStorageBuffer, grammar.StorageClassTaskPayloadWorkgroupEXT, grammar.StorageClassCrossWorkgroup,
		grammar.StorageClassGeneric, grammar.StorageClassAtomicCounter:
	default:
		if class != grammar.StorageClassFunction || c.shader {
			c.fail("an atomic cannot work on the storage class %v", class)
		}
	}
}

func checkAtomicType(c *checker, data ir.ID) {
	if c.is(data, vector) {
		c.need("an atomic on a vector", grammar.CapabilityAtomicFloat16VectorNV)
		c.require(c.is(data, float|bits16) && (c.is(data, two) || c.is(data, four)), "an atomic's vector is of two or four 16-bit floats")
		return
	}
	size := min(c.Width(data)/32, 2)
	switch {
	case c.op == grammar.OpAtomicFAddEXT:
		c.need("this atomic addition", [...]grammar.Capability{grammar.CapabilityAtomicFloat16AddEXT, grammar.CapabilityAtomicFloat32AddEXT, grammar.CapabilityAtomicFloat64AddEXT}[size])
	case c.op == grammar.OpAtomicFMinEXT || c.op == grammar.OpAtomicFMaxEXT:
		c.need("this atomic comparison", [...]grammar.Capability{grammar.CapabilityAtomicFloat16MinMaxEXT, grammar.CapabilityAtomicFloat32MinMaxEXT, grammar.CapabilityAtomicFloat64MinMaxEXT}[size])
	case c.is(data, integer|bits64):
		c.need("an atomic on a 64-bit integer", grammar.CapabilityInt64Atomics)
	case c.is(data, integer):
		c.require(!c.vulkan || c.is(data, bits32), "in Vulkan, an atomic integer has 32 or 64 bits")
	}
}

func checkCompareExchange(c *checker) {
	checkAtomic(c)
	equal, equalKnown := c.ConstBits(c.args[2])
	unequal, unequalKnown := c.ConstBits(c.args[3])
	c.require(grammar.MemorySemantics(unequal)&releasing == 0, "the unequal semantics cannot release")
	if equal, unequal := grammar.MemorySemantics(equal), grammar.MemorySemantics(unequal); equalKnown && unequalKnown {
		c.require((equal^unequal)&grammar.MemorySemanticsVolatile == 0, "both semantics are Volatile, or neither")
		stronger := unequal&acquiring != 0 && equal&memoryOrders == 0 || unequal&^equal&grammar.MemorySemanticsSequentiallyConsistent != 0
		c.require(!stronger, "the unequal semantics cannot be stronger than the equal ones")
		c.require(!c.vulkan && c.model != grammar.MemoryModelVulkan || unequal&^equal&(vulkanMemory|grammar.MemorySemanticsMakeVisible) == 0,
			"the unequal semantics cannot cover more than the equal ones")
	}
}

// checkReduction checks the cluster size or the ballot that a group operation calls for.
func checkReduction(c *checker) {
	switch grammar.GroupOperation(c.args[1]) {
	case grammar.GroupOperationClusteredReduce:
		c.require(len(c.args) == 4, "ClusteredReduce needs a cluster size")
		c.want(3, aUint|constant)
	case grammar.GroupOperationPartitionedReduceEXT, grammar.GroupOperationPartitionedInclusiveScanEXT, grammar.GroupOperationPartitionedExclusiveScanEXT:
		c.require(len(c.args) == 4, "a partitioned operation needs a ballot")
		c.want(3, ivec4)
	default:
		if len(c.args) == 4 {
			c.want(3, aUint|constant)
		}
	}
}

func checkBallotBitCount(c *checker) {
	c.require(!c.vulkan || grammar.GroupOperation(c.args[1]) <= grammar.GroupOperationExclusiveScan,
		"in Vulkan, a ballot's bits are counted by Reduce or a scan")
}

func checkBroadcast(c *checker) {
	if c.Version < grammar.V1_5 {
		c.want(2, constant)
	}
}

func checkRotate(c *checker) {
	if len(c.args) > 3 {
		size, known := c.ConstBits(c.args[3])
		c.require(!known || bits.OnesCount64(size) == 1, "a cluster's size is a power of two")
	}
}
