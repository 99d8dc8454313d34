package validate

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

func checkVariable(c *checker) {
	class, initializer := c.classOf(c.inst), 1
	if c.op == grammar.OpVariable {
		c.wantResult(pointerTo)
	} else {
		c.wantResult(untypedPointer)
		initializer = 2
	}
	if declared := c.StorageClass(c.typ); declared != class {
		c.mismatch("the storage class differs from that of the result type", declared.String(), class.String())
	}
	c.require((class == grammar.StorageClassFunction) == (c.block != 0),
		"the variables of a function, and no others, have the storage class Function")
	if c.block == 0 {
		c.variables = append(c.variables, c.inst)
		c.ownAttributes(c.inst)
		c.require(class != grammar.StorageClassGeneric && class != grammar.StorageClassPhysicalStorageBuffer,
			"no variable can have this storage class")
	}
	if c.op == grammar.OpUntypedVariableKHR {
		if len(c.args) == 1 {
			heap := c.attributesOf(c.inst).builtIn == grammar.BuiltInSamplerHeapEXT || c.attributesOf(c.inst).builtIn == grammar.BuiltInResourceHeapEXT
			c.require(heap || !c.vulkan && class != grammar.StorageClassFunction && class != grammar.StorageClassPrivate && class != grammar.StorageClassWorkgroup,
				"the variable needs a data type")
			return
		}
		c.wantRole(1, roleType)
	}
	data := c.dataType(c.inst)
	if initializer < len(c.args) {
		checkInitializer(c, initializer, class, data)
	}
	if c.contains(data, hasBool|hasLogicalPointer|hasCooperative|hasRuntimeArray|hasLayout|hasLongVector|c.storageOnly) {
		checkContents(c, class, data)
	}
	if c.vulkan && c.block == 0 {
		checkVulkanVariable(c, class, data)
	}
}

func checkInitializer(c *checker, n int, class grammar.StorageClass, data ir.ID) {
	c.wantType(n, data)
	value := c.args[n]
	c.require(c.isConstant(value) || c.defs[value].role == roleVariable, "an initializer is a constant or a global variable")
	switch class {
	case grammar.StorageClassOutput, grammar.StorageClassPrivate, grammar.StorageClassFunction:
	case grammar.StorageClassWorkgroup:
		c.require(!c.vulkan || c.Op(value) == grammar.OpConstantNull, "in Vulkan, a Workgroup variable is initialized only with OpConstantNull")
	case grammar.StorageClassInput, grammar.StorageClassTaskPayloadWorkgroupEXT, grammar.StorageClassPushConstant:
		c.fail("a variable in %v cannot have an initializer", class)
	default:
		c.require(!c.vulkan, "in Vulkan, only Output, Private, Function and Workgroup variables have initializers")
	}
}

var longVectorClasses = [...]grammar.StorageClass{
	grammar.StorageClassFunction, grammar.StorageClassPrivate, grammar.StorageClassWorkgroup, grammar.StorageClassUniform,
	grammar.StorageClassStorageBuffer, grammar.StorageClassPushConstant, grammar.StorageClassShaderRecordBufferKHR,
}

// checkContents checks the kinds of data that only some storage classes can hold.
func checkContents(c *checker, class grammar.StorageClass, data ir.ID) {
	private := class == grammar.StorageClassFunction || class == grammar.StorageClassPrivate
	if c.contains(data, hasBool) && !holdsBool(c, class, data) {
		c.fail("a variable in %v cannot hold a bool, which has no size", class)
	}
	if c.contains(data, hasLogicalPointer) {
		c.need("a variable that holds a logical pointer", grammar.CapabilityVariablePointersStorageBuffer)
		c.require(private, "only Function and Private variables can hold logical pointers")
		if held := c.innermost(data); c.is(held, pointer) {
			checkVariablePointer(c, held)
		}
	}
	c.require(private || !c.contains(data, hasCooperative), "only Function and Private variables can hold cooperative matrices")
	if c.contains(data, c.storageOnly&hasInt8) {
		checkSmallStorage(c, class, data, &storage8)
	}
	if c.contains(data, c.storageOnly&^hasInt8) {
		checkSmallStorage(c, class, data, &storage16)
	}
	if !c.vulkan {
		return
	}
	if c.contains(data, hasRuntimeArray) {
		checkRuntimeArrayVariable(c, class, data)
	}
	if c.contains(data, hasLongVector) && !slices.Contains(longVectorClasses[:], class) {
		c.fail("in Vulkan, a variable in %v cannot hold a vector of more than four components", class)
	}
	if c.contains(data, hasLayout) && forbidsLayout(c, class) {
		c.fail("in Vulkan, the type of a variable in %v cannot have Block, Offset or stride decorations", class)
	}
}

func holdsBool(c *checker, class grammar.StorageClass, data ir.ID) bool {
	switch class {
	case grammar.StorageClassInput, grammar.StorageClassOutput:
		return isBuiltIn(c, c.inst, data)
	case grammar.StorageClassUniform, grammar.StorageClassStorageBuffer, grammar.StorageClassPushConstant, grammar.StorageClassShaderRecordBufferKHR,
		grammar.StorageClassAtomicCounter, grammar.StorageClassImage:
		return false
	}
	return true
}

// isBuiltIn reports whether a variable is a built-in, or a block of them.
func isBuiltIn(c *checker, variable, data ir.ID) bool {
	return c.attributesOf(variable).has(decBuiltIn) || c.memberAttributes(c.innermost(data), 0).has(decBuiltIn)
}

// smallCapabilities are those that let each storage class hold a small type with no arithmetic.
type smallCapabilities struct {
	what                                         string
	buffer, uniform, pushConstant, io, workgroup grammar.Capability
}

var (
	storage8 = smallCapabilities{"an 8-bit type in this storage class", grammar.CapabilityStorageBuffer8BitAccess, grammar.CapabilityUniformAndStorageBuffer8BitAccess,
		grammar.CapabilityStoragePushConstant8, grammar.CapabilityInt8, grammar.CapabilityWorkgroupMemoryExplicitLayout8BitAccessKHR}
	storage16 = smallCapabilities{"a 16-bit type in this storage class", grammar.CapabilityStorageBuffer16BitAccess, grammar.CapabilityUniformAndStorageBuffer16BitAccess,
		grammar.CapabilityStoragePushConstant16, grammar.CapabilityStorageInputOutput16, grammar.CapabilityWorkgroupMemoryExplicitLayout16BitAccessKHR}
)

func checkSmallStorage(c *checker, class grammar.StorageClass, data ir.ID, enabling *smallCapabilities) {
	switch {
	case class == grammar.StorageClassStorageBuffer, class == grammar.StorageClassUniform && c.attributesOf(c.unarrayed(data)).has(decBufferBlock):
		c.need(enabling.what, enabling.buffer)
	case class == grammar.StorageClassUniform:
		c.need(enabling.what, enabling.uniform)
	case class == grammar.StorageClassPushConstant:
		c.need(enabling.what, enabling.pushConstant)
	case class == grammar.StorageClassInput || class == grammar.StorageClassOutput:
		c.need(enabling.what, enabling.io)
	case class == grammar.StorageClassWorkgroup:
		c.need(enabling.what, enabling.workgroup)
	default:
		c.fail("%s needs the capability Int8, Int16 or Float16", enabling.what)
	}
}

func checkRuntimeArrayVariable(c *checker, class grammar.StorageClass, data ir.ID) {
	if c.Op(data) == grammar.OpTypeRuntimeArray {
		c.need("a variable that is a runtime array", grammar.CapabilityRuntimeDescriptorArray)
		c.require(isDescriptor(class), "a variable that is a runtime array must be an array of descriptors")
	} else if c.Op(data) == grammar.OpTypeStruct && c.Op(c.Arg(data, len(c.Args(data))-1)) == grammar.OpTypeRuntimeArray {
		c.require(class == grammar.StorageClassStorageBuffer || class == grammar.StorageClassUniform, "only a buffer can end in a runtime array")
	}
}

func isDescriptor(class grammar.StorageClass) bool {
	return class == grammar.StorageClassUniformConstant || class == grammar.StorageClassUniform || class == grammar.StorageClassStorageBuffer ||
		class == grammar.StorageClassTileAttachmentQCOM
}

// hasExplicitLayout reports whether offsets and strides say where the class's data lies.
func hasExplicitLayout(c *checker, class grammar.StorageClass) bool {
	switch class {
	case grammar.StorageClassUniform, grammar.StorageClassStorageBuffer, grammar.StorageClassPushConstant, grammar.StorageClassPhysicalStorageBuffer:
		return true
	}
	return class == grammar.StorageClassWorkgroup && c.has(grammar.CapabilityWorkgroupMemoryExplicitLayoutKHR)
}

func forbidsLayout(c *checker, class grammar.StorageClass) bool {
	switch class {
	case grammar.StorageClassFunction, grammar.StorageClassPrivate:
		return c.Version > grammar.V1_4
	case grammar.StorageClassWorkgroup:
		return !hasExplicitLayout(c, class)
	}
	return class == grammar.StorageClassUniformConstant && !c.has(grammar.CapabilityDescriptorHeapEXT)
}

func checkVulkanVariable(c *checker, class grammar.StorageClass, data ir.ID) {
	checkBuiltInClasses(c, c.inst)
	element := c.unarrayed(data)
	switch class {
	case grammar.StorageClassUniformConstant:
		switch c.Op(element) {
		case grammar.OpTypeImage, grammar.OpTypeSampler, grammar.OpTypeSampledImage, grammar.OpTypeAccelerationStructureKHR, grammar.OpTypeTensorARM:
		default:
			c.mismatch("in Vulkan, a UniformConstant variable is a handle or an array of them", "an image, a sampler or an acceleration structure", c.describe(element))
		}
	case grammar.StorageClassUniform:
		c.require(c.attributesOf(element).has(decAnyBlock), "in Vulkan, a Uniform variable is a Block or a BufferBlock, or an array of them")
	case grammar.StorageClassStorageBuffer:
		c.require(c.attributesOf(element).has(decBlock), "in Vulkan, a StorageBuffer variable is a Block, or an array of them")
	case grammar.StorageClassPushConstant:
		c.require(c.attributesOf(data).has(decBlock), "in Vulkan, a PushConstant variable is a Block")
	}
	if class != grammar.StorageClassInput && class != grammar.StorageClassOutput {
		c.require(c.attributesOf(data).ofMembers&decInvariant == 0, "in Vulkan, only inputs and outputs are Invariant")
	}
}
