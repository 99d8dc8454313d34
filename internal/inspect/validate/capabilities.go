package validate

import (
	"math"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/target"
)

// declared is what the start of a module, and its environment, allow the rest to do.
type declared struct {
	capabilities   [capabilityWords]uint64
	allowed        grammar.Usage // what is known to be
	vulkan, shader bool
	storageOnly    traits // the small types that lack their arithmetic capability
	hasMemoryModel bool
	addressing     grammar.AddressingModel
	model          grammar.MemoryModel
	handleBits     uint64      // of a bindless image or sampler
	onMembers      decorations // all that any member has
	workgroupSize  bool        // something is decorated as that built-in
}

const capabilityWords = 128

func (c *checker) has(capability grammar.Capability) bool {
	return c.capabilities[capability/64%capabilityWords]>>(capability%64)&1 != 0
}

func (c *checker) hasAny(capabilities ...grammar.Capability) bool {
	for _, capability := range capabilities {
		if c.has(capability) {
			return true
		}
	}
	return false
}

// need fails unless the module has one of the capabilities.
func (c *checker) need(what string, capabilities ...grammar.Capability) {
	if !c.hasAny(capabilities...) {
		c.mismatch(what+" needs the capability "+oneOf(capabilities), "", "")
	}
}

func (c *checker) hasExtension(names ...string) bool {
	for _, id := range c.Sections[ir.Extensions] {
		for _, name := range names {
			if textIs(c.Args(id), name) {
				return true
			}
		}
	}
	return false
}

func textIs(words []ir.Word, text string) bool {
	return len(words) == len(text)/4+1 && hasPrefix(words, text) && words[len(text)/4]>>(len(text)%4*8) == 0
}

func hasPrefix(words []ir.Word, prefix string) bool {
	for i := range len(prefix) {
		if i/4 >= len(words) || byte(words[i/4]>>(i%4*8)) != prefix[i] {
			return false
		}
	}
	return true
}

// readCapabilities reads the capabilities, which every other check depends on.
func readCapabilities(c *checker) {
	for _, id := range c.Sections[ir.Capabilities] {
		if args := c.Args(id); len(args) > 0 && ir.SectionOf(c.Op(id)) == ir.Capabilities {
			declareCapability(c, grammar.Capability(args[len(args)-1]))
		}
	}
	if c.shader = c.has(grammar.CapabilityShader); !c.shader {
		return
	}
	c.allowed = *grammar.Basic()
	c.allowed.Enumerants.Forget(grammar.KindStorageClass, 1<<grammar.StorageClassCrossWorkgroup) // see vulkanHasClass
	for _, small := range &smallTypes {
		if !c.has(small.arithmetic) {
			c.storageOnly |= small.trait
		}
	}
}

var smallTypes = [...]struct {
	trait      traits
	arithmetic grammar.Capability
}{{hasInt8, grammar.CapabilityInt8}, {hasInt16, grammar.CapabilityInt16}, {hasFloat16, grammar.CapabilityFloat16}}

func declareCapability(c *checker, capability grammar.Capability) {
	if e := grammar.KindCapability.Enumerant(uint32(capability)); e != nil && !c.has(capability) {
		c.capabilities[capability/64%capabilityWords] |= 1 << (capability % 64)
		for _, implied := range e.Capabilities {
			declareCapability(c, implied)
		}
	}
}

// isAvailable reports whether the opcode has been checked already.
func (c *checker) isAvailable(op grammar.Op) bool { return c.allowed.Opcodes.Has(op) }

// available checks that the module has enabled the current opcode.
func (c *checker) available() {
	c.require(c.op.Known(), "the instruction is undefined, or its opcode is unknown")
	c.allowed.Opcodes.Add(c.op)
	needs := &c.op.Info().Needs
	if len(needs.Capabilities) == 0 && needs.Since == grammar.V1_0 && needs.Until == 0 {
		return
	}
	what := c.op.Info().Name
	switch {
	case c.op >= grammar.OpGroupIAddNonUniformAMD && c.op <= grammar.OpGroupSMaxNonUniformAMD && c.hasExtension("SPV_AMD_shader_ballot"):
	case len(needs.Capabilities) == 0:
		c.require(needs.Since != grammar.Never || len(needs.Extensions) > 0, "the opcode is reserved")
		c.inVersion(what, needs)
	default:
		c.need(what, needs.Capabilities...)
		// A capability has version rules of its own, and brings its instructions along.
		if c.op == grammar.OpTerminateInvocation || needs.Until != 0 {
			c.inVersion(what, needs)
		}
	}
}

// inVersion checks that the module's version, or one of its extensions, has something.
func (c *checker) inVersion(what string, needs *grammar.Needs) {
	switch {
	case needs.Until != 0 && c.Version > needs.Until:
		c.fail("%s was removed after SPIR-V %v", what, needs.Until)
	case c.Version >= needs.Since || c.hasExtension(needs.Extensions...):
	case len(needs.Extensions) > 0:
		c.fail("%s needs the extension %s", what, oneOf(needs.Extensions))
	case needs.Since != grammar.Never:
		c.fail("%s needs SPIR-V %v", what, needs.Since)
	}
}

func (c *checker) isEnabled(kind grammar.Kind, value ir.Word) bool {
	return c.allowed.Enumerants.Has(kind, uint32(value))
}

// enumerant checks that the module has enabled a value, or each bit of a mask.
func (c *checker) enumerant(kind grammar.Kind, value uint32) {
	c.allowed.Enumerants.Add(kind, value)
	if kind.Info().Category != grammar.CategoryBitEnum {
		c.enabled(kind, value)
		return
	}
	for ; value != 0; value &= value - 1 {
		c.enabled(kind, value&-value)
	}
}

func (c *checker) enabled(kind grammar.Kind, value uint32) {
	e := kind.Enumerant(value)
	if e == nil {
		c.fail("%d is not a %v", value, kind)
	}
	if len(e.Capabilities) > 0 && !c.hasAny(e.Capabilities...) && !c.needsNoCapability(kind, value) {
		c.need(kind.String()+" "+e.Name, e.Capabilities...)
	}
	if e.Since > c.Version || e.Until != 0 {
		c.inVersion(e.Name, &e.Needs)
	}
	if kind == grammar.KindStorageClass && c.vulkan && !vulkanHasClass(grammar.StorageClass(value)) {
		c.fail("Vulkan has no storage class %s", e.Name)
	}
}

func (c *checker) needsNoCapability(kind grammar.Kind, value uint32) bool {
	switch kind {
	case grammar.KindCapability: // it lists those that it implies
		return true
	case grammar.KindBuiltIn: // every gl_PerVertex block declares these
		return grammar.BuiltIn(value) == grammar.BuiltInPointSize || grammar.BuiltIn(value) == grammar.BuiltInClipDistance || grammar.BuiltIn(value) == grammar.BuiltInCullDistance
	case grammar.KindGroupOperation:
		return grammar.GroupOperation(value) <= grammar.GroupOperationExclusiveScan && c.hasExtension("SPV_AMD_shader_ballot")
	}
	return false
}

func vulkanHasClass(class grammar.StorageClass) bool {
	switch class {
	case grammar.StorageClassCrossWorkgroup, grammar.StorageClassGeneric, grammar.StorageClassAtomicCounter,
		grammar.StorageClassCodeSectionINTEL, grammar.StorageClassDeviceOnlyALTERA, grammar.StorageClassHostOnlyALTERA:
		return false
	}
	return true
}

// checkCapability checks that the client API has the declared capability.
func checkCapability(c *checker) {
	capability := grammar.Capability(c.args[0])
	e := grammar.KindCapability.Enumerant(uint32(capability))
	if env := c.options.Env; c.vulkan && env.Version < vulkanVersionOf(capability, e.Since) && !c.hasExtension(e.Extensions...) {
		if len(e.Extensions) > 0 {
			c.fail("%v has the capability %v only with the extension %s", env, capability, oneOf(e.Extensions))
		}
		c.fail("%v does not have the capability %v", env, capability)
	}
	if capability == grammar.CapabilityCooperativeMatrixKHR && c.shader {
		c.need("a cooperative matrix in a shader", grammar.CapabilityVulkanMemoryModel)
	}
	c.require(capability != grammar.CapabilityShader || c.options.Env.API != target.OpenCL, "OpenCL does not have the capability Shader")
}

// vulkanVersionOf returns the first Vulkan that has a capability with no extension, times ten.
func vulkanVersionOf(capability grammar.Capability, since grammar.Version) uint8 {
	const never = math.MaxUint8
	switch capability {
	case grammar.CapabilityAddresses, grammar.CapabilityLinkage, grammar.CapabilityKernel, grammar.CapabilityVector16, grammar.CapabilityFloat16Buffer,
		grammar.CapabilityImageBasic, grammar.CapabilityImageReadWrite, grammar.CapabilityImageMipmap, grammar.CapabilityPipes, grammar.CapabilityGroups,
		grammar.CapabilityDeviceEnqueue, grammar.CapabilityLiteralSampler, grammar.CapabilityAtomicStorage, grammar.CapabilityImageRect,
		grammar.CapabilitySampledRect, grammar.CapabilityGenericPointer, grammar.CapabilitySubgroupDispatch, grammar.CapabilityNamedBarrier,
		grammar.CapabilityPipeStorage, grammar.CapabilityUniformDecoration:
		return never
	}
	switch since {
	case grammar.V1_0:
		return 10
	case grammar.V1_3, grammar.V1_4: // the environment's version of SPIR-V decides on 1.4
		return 11
	case grammar.V1_5:
		return 12
	case grammar.V1_6:
		return 13
	}
	return never
}

func checkExtension(c *checker) {
	for _, row := range &grammar.ExtensionVersions {
		if c.Version < row.Since && textIs(c.args, row.Name) {
			c.fail("%s needs SPIR-V %v", row.Name, row.Since)
		}
	}
}
