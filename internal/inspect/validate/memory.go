package validate

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/target"
)

// pointerResult checks that the current instruction may make a pointer, and notes global variables and addresses.
func (c *checker) pointerResult(f *fact) {
	if f.traits&hasAddress != 0 && !c.ownNote(c.typ).addressed {
		c.noteOf(c.typ).addressed = true
		c.addressTypes = append(c.addressTypes, c.typ)
	}
	switch c.op {
	case grammar.OpVariable, grammar.OpUntypedVariableKHR:
		if c.block == 0 {
			f.role = roleVariable
		}
	case grammar.OpAccessChain, grammar.OpInBoundsAccessChain, grammar.OpFunctionParameter, grammar.OpCopyObject, grammar.OpImageTexelPointer, grammar.OpUndef,
		grammar.OpUntypedAccessChainKHR, grammar.OpUntypedInBoundsAccessChainKHR, grammar.OpUntypedImageTexelPointerEXT, grammar.OpBufferPointerEXT,
		grammar.OpRawAccessChainNV, grammar.OpAllocateNodePayloadsAMDX, grammar.OpPoisonKHR:
	case grammar.OpSelect, grammar.OpPhi, grammar.OpFunctionCall, grammar.OpPtrAccessChain, grammar.OpUntypedPtrAccessChainKHR, grammar.OpLoad, grammar.OpConstantNull:
		c.variablePointer(c.typ)
	default:
		c.require(f.traits&hasLogicalPointer == 0, "the instruction cannot make a logical pointer")
	}
}

// variablePointer checks that a pointer of this type may be chosen at run time.
func (c *checker) variablePointer(typ ir.ID) {
	switch class := c.StorageClass(typ); {
	case !c.contains(typ, hasLogicalPointer):
	case class == grammar.StorageClassStorageBuffer:
		c.need("a variable pointer", grammar.CapabilityVariablePointersStorageBuffer)
	case class == grammar.StorageClassWorkgroup:
		c.need("a variable pointer to Workgroup", grammar.CapabilityVariablePointers)
	default:
		c.mismatch("a variable pointer has the wrong storage class", "StorageBuffer or Workgroup", class.String())
	}
}

// dereference checks that operand n is a pointer to data of the type.
func (c *checker) dereference(n int, what string, data ir.ID) {
	c.want(n, pointer)
	if typ := c.argType(n); c.Op(typ) == grammar.OpTypePointer {
		c.sameType(what, c.Pointee(typ), data)
	}
	if c.contains(data, hasRuntimeArray|c.storageOnly) {
		c.require(!c.contains(data, hasRuntimeArray), "a runtime array cannot be loaded or stored whole")
		c.require(c.shape(data)&formOther == 0, "an aggregate of 8- or 16-bit types needs the capability Int8, Int16 or Float16 to move whole")
	}
	c.require(c.Op(c.args[n]) != grammar.OpUndef || c.addressing != grammar.AddressingModelLogical,
		"an undefined logical pointer cannot be followed")
}

func (c *checker) load() {
	c.dereference(0, "the result", c.typ)
	if c.vulkan && c.pointsInto(c.args[0], grammar.StorageClassOutput) {
		c.restrict(&readsOutput)
	}
	c.memoryAccess(1, c.args[0], 0, c.typ)
}

func (c *checker) store() {
	data := c.argType(1)
	c.dereference(0, "the stored object", data)
	c.writable(c.args[0])
	if c.vulkan && c.contains(data, hasOpaque) && !c.has(grammar.CapabilityBindlessTextureNV) {
		op := c.Op(c.innermost(data))
		c.require(op != grammar.OpTypeImage && op != grammar.OpTypeSampler && op != grammar.OpTypeSampledImage && op != grammar.OpTypeAccelerationStructureKHR,
			"in Vulkan, images, samplers and acceleration structures cannot be stored")
	}
	c.memoryAccess(2, 0, c.args[0], data)
}

func (c *checker) writable(address ir.ID) {
	switch class := c.StorageClass(c.Type(address)); class {
	case grammar.StorageClassUniformConstant, grammar.StorageClassInput, grammar.StorageClassPushConstant, grammar.StorageClassShaderRecordBufferKHR:
		c.fail("the storage class %v is read-only", class)
	case grammar.StorageClassHitAttributeKHR:
		c.restrict(&writesHitAttribute)
	case grammar.StorageClassUniform:
		if root := c.root(address); c.vulkan && c.Op(root) == grammar.OpVariable {
			c.require(!c.noteOf(c.unarrayed(c.Pointee(c.Type(root)))).has(decBlock), "a uniform block is read-only")
		}
	}
}

// root follows a pointer back through its access chains, as far as is reasonable.
func (c *checker) root(address ir.ID) ir.ID {
	for range maxIndexes {
		switch c.Op(address) {
		case grammar.OpAccessChain, grammar.OpInBoundsAccessChain, grammar.OpPtrAccessChain, grammar.OpInBoundsPtrAccessChain, grammar.OpCopyObject:
			address = c.Arg(address, 0)
		case grammar.OpUntypedAccessChainKHR, grammar.OpUntypedInBoundsAccessChainKHR, grammar.OpUntypedPtrAccessChainKHR:
			address = c.Arg(address, 1)
		default:
			return address
		}
	}
	return address
}

// memoryAccess checks the optional memory operands at n, for the pointers read and written,
// either of which may be zero.
func (c *checker) memoryAccess(n int, read, written, data ir.ID) {
	physical := c.pointsInto(read, grammar.StorageClassPhysicalStorageBuffer) || c.pointsInto(written, grammar.StorageClassPhysicalStorageBuffer)
	if n >= len(c.args) && !physical {
		return
	}
	var mask grammar.MemoryAccess
	if n < len(c.args) {
		mask = grammar.MemoryAccess(c.args[n])
	}
	n++
	if mask&grammar.MemoryAccessAligned != 0 {
		alignment := c.args[n]
		c.require(bits.OnesCount32(uint32(alignment)) == 1, "an alignment is a power of two")
		// The rule is Vulkan's. OpenGL has none of its own for such pointers, and spirv-val holds it to this one.
		if physical && c.options.Env.API != target.Universal && data != 0 && uint64(alignment) < c.largestScalar(data) {
			c.mismatch("the alignment is less than the largest scalar's size", fmt.Sprint("at least ", c.largestScalar(data)), fmt.Sprint(alignment))
		}
		n++
	} else {
		c.require(!physical || data == 0, "an access through PhysicalStorageBuffer needs the Aligned operand")
	}
	c.require(mask&grammar.MemoryAccessMakePointerAvailable == 0 || written != 0, "MakePointerAvailable is only for writes")
	c.require(mask&grammar.MemoryAccessMakePointerVisible == 0 || read != 0, "MakePointerVisible is only for reads")
	for range bits.OnesCount32(uint32(mask & (grammar.MemoryAccessMakePointerAvailable | grammar.MemoryAccessMakePointerVisible))) {
		c.require(mask&grammar.MemoryAccessNonPrivatePointer != 0, "MakePointerAvailable and MakePointerVisible need NonPrivatePointer")
		c.memoryScope(n)
		n++
	}
	if mask&grammar.MemoryAccessNonPrivatePointer != 0 {
		c.require(c.shared(read) && c.shared(written), "NonPrivatePointer needs a storage class that invocations share")
	}
}

func (c *checker) pointsInto(address ir.ID, class grammar.StorageClass) bool {
	return address != 0 && c.StorageClass(c.Type(address)) == class
}

func (c *checker) shared(address ir.ID) bool {
	switch c.StorageClass(c.Type(address)) {
	case grammar.StorageClassUniform, grammar.StorageClassWorkgroup, grammar.StorageClassCrossWorkgroup, grammar.StorageClassGeneric, grammar.StorageClassImage,
		grammar.StorageClassStorageBuffer, grammar.StorageClassPhysicalStorageBuffer, grammar.StorageClassTaskPayloadWorkgroupEXT:
		return true
	}
	return address == 0
}

// largestScalar returns the size in bytes of the largest scalar in a type.
func (c *checker) largestScalar(typ ir.ID) uint64 {
	typ = c.innermost(typ)
	if c.Op(typ) != grammar.OpTypeStruct {
		return c.scalarBytes(c.component(typ))
	}
	n := c.noteOf(typ)
	if n.largestScalar == 0 {
		n.largestScalar = 1
		for _, member := range c.Args(typ) {
			n.largestScalar = max(n.largestScalar, uint8(c.largestScalar(member)))
		}
	}
	return uint64(n.largestScalar)
}

func (c *checker) copyMemory() {
	to, from := c.Pointee(c.argType(0)), c.Pointee(c.argType(1))
	n, data := 2, cmp.Or(to, from)
	if c.op == grammar.OpCopyMemorySized {
		size, known := c.ConstBits(c.args[2])
		c.require(!known || size != 0, "the size cannot be zero")
		n = 3
	} else {
		c.require(data != 0 && c.is(data, something), "one of the pointers must say what type is copied")
		c.dereference(1, "what the target points to", data)
	}
	c.writable(c.args[0])
	if second := n + 1 + parameterWords(c.Kinds(c.inst)[min(n+1, len(c.args)):]); second < len(c.args) {
		c.require(c.Version >= grammar.V1_4, "two sets of memory operands need SPIR-V 1.4")
		c.memoryAccess(n, 0, c.args[0], data)
		c.memoryAccess(second, c.args[1], 0, data)
	} else {
		c.memoryAccess(n, c.args[1], c.args[0], data)
	}
}

// parameterWords counts the words before the next memory access mask.
func parameterWords(kinds []grammar.Kind) int {
	if n := slices.Index(kinds, grammar.KindMemoryAccess); n >= 0 {
		return n
	}
	return len(kinds)
}

// The variants of access chain.
const (
	untyped variant = 1 << iota
	withElement
)

func (c *checker) accessChain() {
	variant := c.rule.variant
	var typ ir.ID
	base := 0
	if variant&untyped != 0 {
		typ, base = c.wantRole(0, roleType), 1
		c.want(base, pointer)
		c.wantResult(untypedPointer)
	} else {
		c.want(base, pointerTo)
		c.wantResult(pointerTo)
		typ = c.Pointee(c.argType(0))
	}
	if from, to := c.StorageClass(c.argType(base)), c.StorageClass(c.typ); from != to {
		c.mismatch("the result must have the storage class of the base", from.String(), to.String())
	}
	first := base + 1
	if variant&withElement != 0 {
		c.elementStep(base)
		first++
	}
	c.atMost("indexes", maxIndexes, len(c.args)-first)
	for n := first; n < len(c.args); n++ {
		typ = c.step(typ, n)
	}
	if variant&untyped == 0 {
		c.sameType("what the result points to", typ, c.Pointee(c.typ))
	}
}

// step returns the part of a composite type that the index in operand n selects.
func (c *checker) step(typ ir.ID, n int) ir.ID {
	c.want(n, anInt)
	index := c.args[n]
	if c.Op(typ) == grammar.OpTypeStruct {
		member, known := uint64(c.Arg(index, 0)), c.Op(index) == grammar.OpConstant && c.is(index, bits32)
		if !known {
			member, known = c.ConstBits(index)
		}
		c.require(known, "an index into a struct must be an OpConstant")
		c.inRange("the index", member, uint64(len(c.Args(typ))))
		return c.Arg(typ, int(member))
	}
	c.require(!c.contains(c.typ, hasLogicalPointer) || !c.negative(index), "an index into a logical pointer cannot be negative")
	return c.partType(typ, 0)
}

func (c *checker) elementStep(base int) {
	c.want(base+1, anInt)
	typ := c.argType(base)
	class := c.StorageClass(typ)
	c.require(!c.shader || !c.hasExplicitLayout(class) || c.noteOf(typ).has(decArrayStride) || c.Op(typ) != grammar.OpTypePointer,
		"the base's pointer type needs an ArrayStride")
	c.require(!c.vulkan || class == grammar.StorageClassWorkgroup || class == grammar.StorageClassStorageBuffer || class == grammar.StorageClassPhysicalStorageBuffer,
		"in Vulkan, the base points to Workgroup, StorageBuffer or PhysicalStorageBuffer")
}

func (c *checker) arrayLength() {
	var structure ir.ID
	if c.op == grammar.OpUntypedArrayLengthKHR {
		structure = c.wantTypeOperand(0, aStruct)
		c.want(1, untypedPointer)
	} else {
		c.want(0, pointerTo|aStruct)
		structure = c.Pointee(c.argType(0))
	}
	last := len(c.Args(structure)) - 1
	c.require(int(c.args[len(c.args)-1]) == last && c.Op(c.Arg(structure, last)) == grammar.OpTypeRuntimeArray,
		"the member must be the struct's last, and a runtime array")
	class := c.StorageClass(c.argType(len(c.args) - 2))
	c.require(!c.vulkan || class != grammar.StorageClassUniform || !c.noteOf(structure).has(decBlock), "in Vulkan, a uniform block's array has no length to ask for")
}

func (c *checker) comparePointers() {
	a, b := c.argType(0), c.argType(1)
	if c.op == grammar.OpPtrDiff || c.Op(a) == grammar.OpTypePointer && c.Op(b) == grammar.OpTypePointer {
		c.wantType(1, a)
	}
	c.require(c.StorageClass(a) == c.StorageClass(b), "the pointers must have the same storage class")
	c.require(c.StorageClass(a) != grammar.StorageClassPhysicalStorageBuffer, "pointers to PhysicalStorageBuffer cannot be compared")
	c.variablePointer(a)
}

func (c *checker) lifetime() {
	c.require(c.pointsInto(c.args[0], grammar.StorageClassFunction), "only Function memory has a lifetime")
}
