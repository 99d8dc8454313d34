package builtin

import (
	"math/bits"

	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

const (
	acquire        = grammar.MemorySemanticsAcquire
	release        = grammar.MemorySemanticsRelease
	acquireRelease = grammar.MemorySemanticsAcquireRelease
	makeAvailable  = grammar.MemorySemanticsMakeAvailable
	makeVisible    = grammar.MemorySemanticsMakeVisible
	volatile       = grammar.MemorySemanticsVolatile
	orders         = acquire | release | acquireRelease

	bufferMemory  = grammar.MemorySemanticsUniformMemory
	sharedMemory  = grammar.MemorySemanticsWorkgroupMemory
	imageMemory   = grammar.MemorySemanticsImageMemory
	outputMemory  = grammar.MemorySemanticsOutputMemory
	counterMemory = grammar.MemorySemanticsAtomicCounterMemory
	allMemory     = bufferMemory | sharedMemory | imageMemory | counterMemory

	scopedBarrier = "void(literal int, literal int, literal int, literal int)"
)

var (
	memoryScopes   = need{Extensions: extensions{dialect.KHR_memory_scope_semantics}}
	computeShaders = need{Desktop: 430, ES: 310, Extensions: extensions{dialect.ARB_compute_shader}}
	inWorkgroups   = need{Stages: dialect.InWorkgroups}
	splitBarriers  = need{Extensions: extensions{dialect.EXT_split_barrier}}
	splitInCompute = need{Stages: compute, And: &splitBarriers}
)

var barrierArea = area{
	constants: []constants{
		{types.Int, &memoryScopes, []constant{
			{"gl_SemanticsRelaxed gl_StorageSemanticsNone", value{0}},
			{"gl_SemanticsAcquire", value{int32(acquire)}},
			{"gl_SemanticsRelease", value{int32(release)}},
			{"gl_SemanticsAcquireRelease", value{int32(acquireRelease)}},
			{"gl_SemanticsMakeAvailable", value{int32(makeAvailable)}},
			{"gl_SemanticsMakeVisible", value{int32(makeVisible)}},
			{"gl_SemanticsVolatile", value{int32(volatile)}},
			{"gl_StorageSemanticsBuffer", value{int32(bufferMemory)}},
			{"gl_StorageSemanticsShared", value{int32(sharedMemory)}},
			{"gl_StorageSemanticsImage", value{int32(imageMemory)}},
			{"gl_StorageSemanticsOutput", value{int32(outputMemory)}},
		}},
		// Cooperative matrices have a scope too.
		{types.Int, &need{Extensions: extensions{dialect.KHR_memory_scope_semantics, dialect.KHR_cooperative_matrix, dialect.NV_cooperative_matrix}}, []constant{
			{"gl_ScopeDevice", value{int32(grammar.ScopeDevice)}},
			{"gl_ScopeWorkgroup", value{int32(grammar.ScopeWorkgroup)}},
			{"gl_ScopeSubgroup", value{int32(grammar.ScopeSubgroup)}},
			{"gl_ScopeInvocation", value{int32(grammar.ScopeInvocation)}},
			{"gl_ScopeQueueFamily", value{int32(grammar.ScopeQueueFamily)}},
			{"gl_ScopeShaderCallEXT", value{int32(grammar.ScopeShaderCallKHR)}},
		}},
	},
	functions: []function{
		{"barrier", "void()", once, &need{Stages: dialect.InWorkgroups | tessControl}, unconditional{steps(barrier), tessControl}},
		{"memoryBarrier", "void()", once, &images, fence{grammar.ScopeDevice, allMemory}},
		{"memoryBarrierBuffer", "void()", once, &computeShaders, fence{grammar.ScopeDevice, bufferMemory}},
		{"memoryBarrierImage", "void()", once, &computeShaders, fence{grammar.ScopeDevice, imageMemory}},
		{"memoryBarrierAtomicCounter", "void()", once, &need{Rules: dialect.UnderAnyOpenGL, And: &computeShaders}, fence{grammar.ScopeDevice, counterMemory}},
		{"memoryBarrierShared", "void()", once, &inWorkgroups, fence{grammar.ScopeDevice, sharedMemory}},
		{"groupMemoryBarrier", "void()", once, &inWorkgroups, fence{grammar.ScopeWorkgroup, allMemory}},

		{"memoryBarrier", "void(literal int, literal int, literal int)", once, &memoryScopes, checked{scoped(grammar.OpMemoryBarrier), checkBarrier}},
		{"controlBarrier", scopedBarrier, once, &memoryScopes, checked{scoped(grammar.OpControlBarrier), checkBarrier}},
		{"controlBarrierArrive", "void()", once, &splitInCompute, meeting{opArrive, grammar.ScopeWorkgroup, sharedMemory | release}},
		{"controlBarrierWait", "void()", once, &splitInCompute, meeting{opWait, grammar.ScopeWorkgroup, sharedMemory | acquire}},
		{"controlBarrierArrive", scopedBarrier, once, &splitBarriers, checked{scoped(opArrive), checkBarrier}},
		{"controlBarrierWait", scopedBarrier, once, &splitBarriers, checked{scoped(opWait), checkBarrier}},
	},
}

// SPV_EXT_split_barrier has the instructions of Intel's extension.
const (
	opArrive = grammar.OpControlBarrierArriveINTEL
	opWait   = grammar.OpControlBarrierWaitINTEL
)

// fence is a memory barrier.
type fence struct {
	scope  grammar.Scope
	memory grammar.MemorySemantics
}

func (b fence) emit(c *Invocation) ir.ID {
	var scope ir.ID
	if b.scope == grammar.ScopeDevice {
		scope = c.deviceScope()
	} else {
		scope = c.usableScope(b.scope)
	}
	if b.memory == counterMemory && c.Dialect.Rules == dialect.Relaxed { // counters are in buffers there
		b.memory = bufferMemory
	}
	return c.do(grammar.OpMemoryBarrier, scope, c.ConstUint(uint32(b.memory|acquireRelease)))
}

// meeting is a control barrier whose execution and memory scopes are the same.
type meeting struct {
	op        grammar.Op
	scope     grammar.Scope
	semantics grammar.MemorySemantics
}

func (b meeting) emit(c *Invocation) ir.ID {
	if c.Version < grammar.V1_3 && !(workgroups | tessControl).Has(c.Dialect.Stage) {
		c.fail("needs SPIR-V 1.3 in " + c.Dialect.Stage.String() + " shaders") // usableScope may say more
	}
	return c.do(b.op, c.usableScope(b.scope), c.scope(b.scope), c.ConstUint(uint32(b.semantics)))
}

func barrier(c *Invocation) ir.ID {
	memory := sharedMemory
	if c.Dialect.Stage == front.TessControl {
		if memory = outputMemory; !c.MemoryModel {
			return c.do(grammar.OpControlBarrier, c.scope(grammar.ScopeWorkgroup), c.scope(grammar.ScopeInvocation), c.ConstUint(0))
		}
	}
	return meeting{grammar.OpControlBarrier, grammar.ScopeWorkgroup, memory | acquireRelease}.emit(c)
}

// scoped is a barrier whose arguments give its scopes, the memory that it orders, and how.
type scoped grammar.Op

func (b scoped) emit(c *Invocation) ir.ID {
	scopes := len(c.Args) - 2
	if execution := grammar.Scope(c.Args[0]); scopes > 1 && execution != grammar.ScopeWorkgroup && execution != grammar.ScopeSubgroup && c.forVulkan() {
		return c.fail("can wait only for gl_ScopeWorkgroup or gl_ScopeSubgroup, under Vulkan")
	}
	return c.do(grammar.Op(b), c.appendScoped(nil, scopes, c.Args)...)
}

// appendScoped appends constants for literals: some scopes, then pairs of storage classes and semantics.
func (c *Invocation) appendScoped(words []ir.Word, scopes int, literals []ir.Word) []ir.Word {
	for _, scope := range literals[:scopes] {
		words = append(words, c.usableScope(grammar.Scope(scope)))
	}
	scope := grammar.Scope(literals[scopes-1])
	for i := scopes; i < len(literals); i += 2 {
		semantics := grammar.MemorySemantics(literals[i] | literals[i+1])
		if scope == grammar.ScopeInvocation && semantics&orders != 0 && c.forVulkan() {
			c.fail("cannot acquire or release in gl_ScopeInvocation, under Vulkan")
		}
		// Declaring the capability makes the front end choose the Vulkan memory model.
		if scope == grammar.ScopeQueueFamily || semantics&(makeAvailable|makeVisible|volatile|outputMemory) != 0 ||
			scope == grammar.ScopeWorkgroup && c.Dialect.Stage == front.TessControl && c.forVulkan() {
			c.Capability(grammar.CapabilityVulkanMemoryModel)
		}
		words = append(words, c.ConstUint(uint32(semantics)))
	}
	return words
}

func (c *Invocation) forVulkan() bool { return c.Dialect.Rules != dialect.OpenGLSPIRV }

// usableScope returns a scope's constant, and fails the call if Vulkan lacks that scope here.
func (c *Invocation) usableScope(scope grammar.Scope) ir.ID {
	switch stage := c.Dialect.Stage; {
	case !c.forVulkan():
	case scope == grammar.ScopeWorkgroup && !(workgroups | tessControl).Has(stage):
		c.fail("cannot have gl_ScopeWorkgroup in " + stage.String() + " shaders")
	case scope == grammar.ScopeShaderCallKHR && !dialect.InRayTracing.Has(stage):
		c.fail("cannot have gl_ScopeShaderCallEXT in " + stage.String() + " shaders")
	case scope == grammar.ScopeSubgroup && c.Version < grammar.V1_3:
		c.fail(needsSubgroups)
	}
	return c.scope(scope)
}

func (in *inspection) requireScope(argument int) {
	scope := grammar.Scope(in.number(argument))
	in.require(scope >= grammar.ScopeDevice && scope <= grammar.ScopeShaderCallKHR, argument, "%d is not one of the gl_Scope constants", int32(scope))
}

// semantics checks a pair of arguments, storage classes and then semantics, and returns their values.
func (in *inspection) semantics(argument int) (storage, semantics grammar.MemorySemantics) {
	storage, semantics = grammar.MemorySemantics(in.number(argument-1)), grammar.MemorySemantics(in.number(argument))
	in.require(storage&^(bufferMemory|sharedMemory|imageMemory|outputMemory) == 0, argument-1, "this is not a combination of the gl_StorageSemantics constants")
	in.require(semantics&^(orders|makeAvailable|makeVisible|volatile) == 0, argument, "this is not a combination of the gl_Semantics constants")
	in.require(bits.OnesCount32(uint32(semantics&orders)) <= 1, argument,
		"semantics can have only one of gl_SemanticsAcquire, gl_SemanticsRelease and gl_SemanticsAcquireRelease")
	in.require(storage != 0 || semantics&orders == 0, argument-1, "semantics that acquire or release need a storage class")
	in.require(storage == 0 || semantics&orders != 0, argument, "a storage class needs semantics that acquire or release")
	in.require(semantics&makeAvailable == 0 || semantics&(release|acquireRelease) != 0, argument, "gl_SemanticsMakeAvailable needs semantics that release")
	in.require(semantics&makeVisible == 0 || semantics&(acquire|acquireRelease) != 0, argument, "gl_SemanticsMakeVisible needs semantics that acquire")
	return storage, semantics
}

func (in *inspection) forbid(semantics, forbidden grammar.MemorySemantics, argument int, what string) {
	in.require(semantics&forbidden == 0, argument, "these semantics of %s cannot %s", in.Name, what)
}

func checkBarrier(in *inspection) {
	last := len(in.Args) - 1
	for argument := range last - 1 {
		in.requireScope(argument)
	}
	_, semantics := in.semantics(last)
	in.forbid(semantics, volatile, last, "be volatile")
	switch grammar.Op(in.body.(scoped)) {
	case grammar.OpMemoryBarrier:
		in.require(semantics&orders != 0, last, "the semantics of memoryBarrier must acquire or release")
	case opArrive:
		in.forbid(semantics, acquire|acquireRelease, last, "acquire")
	case opWait:
		in.forbid(semantics, release|acquireRelease, last, "release")
	}
}

func checkAtomicSemantics(in *inspection, op grammar.Op) {
	last := len(in.Args) - 1
	storage, semantics := in.semantics(last)
	switch op {
	case grammar.OpAtomicStore:
		in.forbid(semantics, acquire|acquireRelease, last, "acquire")
	case grammar.OpAtomicLoad:
		in.forbid(semantics, release|acquireRelease, last, "release")
	case grammar.OpAtomicCompareExchange:
		in.forbid(semantics, release|acquireRelease, last, "release")
		equalStorage, equal := in.semantics(last - 2)
		if equal&acquireRelease != 0 {
			equal |= acquire
		}
		in.forbid(storage|semantics, ^(equalStorage | equal), last, "ask for more than those for equal values")
		in.require(equal&volatile == semantics&volatile, last, "both semantics of %s must be volatile, or neither", in.Name)
		last -= 2
	}
	in.requireScope(last - 2)
}
