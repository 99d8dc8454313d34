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

// checkPointerResult checks that the current instruction may make a pointer, and notes global variables and addresses.
func checkPointerResult(c *checker, f *definition) {
	if f.traits&hasAddress != 0 && !c.ownAttributes(c.typ).addressed {
		c.attributesOf(c.typ).addressed = true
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
		checkVariablePointer(c, c.typ)
	default:
		c.require(f.traits&hasLogicalPointer == 0, "the instruction cannot make a logical pointer")
	}
}

// checkVariablePointer checks that a pointer of this type may be chosen at run time.
func checkVariablePointer(c *checker, typ ir.ID) {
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

// checkDereference checks that operand n is a pointer to data of the type.
func checkDereference(c *checker, n int, what string, data ir.ID) {
	c.want(n, pointer)
	if typ := c.argType(n); c.Op(typ) == grammar.OpTypePointer {
		c.sameType(what, c.Pointee(typ), data)
	}
	if c.contains(data, hasRuntimeArray|c.storageOnly) {
		c.require(!c.contains(data, hasRuntimeArray), "a runtime array cannot be loaded or stored whole")
		c.require(c.shape(data)&kindOther == 0, "an aggregate of 8- or 16-bit types needs the capability Int8, Int16 or Float16 to move whole")
	}
	c.require(c.Op(c.args[n]) != grammar.OpUndef || c.addressing != grammar.AddressingModelLogical,
		"an undefined logical pointer cannot be followed")
}

func checkLoad(c *checker) {
	checkDereference(c, 0, "the result", c.typ)
	if c.vulkan && c.pointsInto(c.args[0], grammar.StorageClassOutput) {
		c.restrict(&readsOutput)
	}
	checkMemoryAccess(c, 1, c.args[0], 0, c.typ)
}

func checkStore(c *checker) {
	data := c.argType(1)
	checkDereference(c, 0, "the stored object", data)
	checkWritable(c, c.args[0])
	if c.vulkan && c.contains(data, hasOpaque) && !c.has(grammar.CapabilityBindlessTextureNV) {
		op := c.Op(c.innermost(data))
		c.require(op != grammar.OpTypeImage && op != grammar.OpTypeSampler && op != grammar.OpTypeSampledImage && op != grammar.OpTypeAccelerationStructureKHR,
			"in Vulkan, images, samplers and acceleration structures cannot be stored")
	}
	checkMemoryAccess(c, 2, 0, c.args[0], data)
}

func checkWritable(c *checker, address ir.ID) {
	switch class := c.StorageClass(c.Type(address)); class {
	case grammar.StorageClassUniformConstant, grammar.StorageClassInput, grammar.StorageClassPushConstant, grammar.StorageClassShaderRecordBufferKHR:
		c.fail("the storage class %v is read-only", class)
	case grammar.StorageClassHitAttributeKHR:
		c.restrict(&writesHitAttribute)
	case grammar.StorageClassUniform:
		if root := rootOf(c, address); c.vulkan && c.Op(root) == grammar.OpVariable {
			c.require(!c.attributesOf(c.unarrayed(c.Pointee(c.Type(root)))).has(decBlock), "a uniform block is read-only")
		}
	}
}

// rootOf follows a pointer back through its access chains, as far as is reasonable.
func rootOf(c *checker, address ir.ID) ir.ID {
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

// checkMemoryAccess checks the optional memory operands at n, for the pointers read and written,
// either of which may be zero.
func checkMemoryAccess(c *checker, n int, read, written, data ir.ID) {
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
		if physical && c.options.Env.API != target.Universal && data != 0 && uint64(alignment) < largestScalar(c, data) {
			c.mismatch("the alignment is less than the largest scalar's size", fmt.Sprint("at least ", largestScalar(c, data)), fmt.Sprint(alignment))
		}
		n++
	} else {
		c.require(!physical || data == 0, "an access through PhysicalStorageBuffer needs the Aligned operand")
	}
	c.require(mask&grammar.MemoryAccessMakePointerAvailable == 0 || written != 0, "MakePointerAvailable is only for writes")
	c.require(mask&grammar.MemoryAccessMakePointerVisible == 0 || read != 0, "MakePointerVisible is only for reads")
	for range bits.OnesCount32(uint32(mask & (grammar.MemoryAccessMakePointerAvailable | grammar.MemoryAccessMakePointerVisible))) {
		c.require(mask&grammar.MemoryAccessNonPrivatePointer != 0, "MakePointerAvailable and MakePointerVisible need NonPrivatePointer")
		checkMemoryScope(c, n)
		n++
	}
	if mask&grammar.MemoryAccessNonPrivatePointer != 0 {
		c.require(isShared(c, read) && isShared(c, written), "NonPrivatePointer needs a storage class that invocations share")
	}
}

func isShared(c *checker, address ir.ID) bool {
	switch c.StorageClass(c.Type(address)) {
	case grammar.StorageClassUniform, grammar.StorageClassWorkgroup, grammar.StorageClassCrossWorkgroup, grammar.StorageClassGeneric, grammar.StorageClassImage,
		grammar.StorageClassStorageBuffer, grammar.StorageClassPhysicalStorageBuffer, grammar.StorageClassTaskPayloadWorkgroupEXT:
		return true
	}
	return address == 0
}

// largestScalar returns the size in bytes of the largest scalar in a type.
func largestScalar(c *checker, typ ir.ID) uint64 {
	typ = c.innermost(typ)
	if c.Op(typ) != grammar.OpTypeStruct {
		return c.scalarBytes(c.component(typ))
	}
	n := c.attributesOf(typ)
	if n.largestScalar == 0 {
		n.largestScalar = 1
		for _, member := range c.Args(typ) {
			n.largestScalar = max(n.largestScalar, uint8(largestScalar(c, member)))
		}
	}
	return uint64(n.largestScalar)
}

func checkCopyMemory(c *checker) {
	to, from := c.Pointee(c.argType(0)), c.Pointee(c.argType(1))
	n, data := 2, cmp.Or(to, from)
	if c.op == grammar.OpCopyMemorySized {
		size, known := c.ConstBits(c.args[2])
		c.require(!known || size != 0, "the size cannot be zero")
		n = 3
	} else {
		c.require(data != 0 && c.is(data, something), "one of the pointers must say what type is copied")
		checkDereference(c, 1, "what the target points to", data)
	}
	checkWritable(c, c.args[0])
	if second := n + 1 + parameterWords(c.Kinds(c.inst)[min(n+1, len(c.args)):]); second < len(c.args) {
		c.require(c.Version >= grammar.V1_4, "two sets of memory operands need SPIR-V 1.4")
		checkMemoryAccess(c, n, 0, c.args[0], data)
		checkMemoryAccess(c, second, c.args[1], 0, data)
	} else {
		checkMemoryAccess(c, n, c.args[1], c.args[0], data)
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

func checkAccessChain(c *checker) {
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
		checkElementStep(c, base)
		first++
	}
	c.atMost("indexes", maxIndexes, len(c.args)-first)
	for n := first; n < len(c.args); n++ {
		typ = indexStep(c, typ, n)
	}
	if variant&untyped == 0 {
		c.sameType("what the result points to", typ, c.Pointee(c.typ))
	}
}

// indexStep returns the part of a composite type that the index in operand n selects.
func indexStep(c *checker, typ ir.ID, n int) ir.ID {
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
	return partType(c, typ, 0)
}

func checkElementStep(c *checker, base int) {
	c.want(base+1, anInt)
	typ := c.argType(base)
	class := c.StorageClass(typ)
	c.require(!c.shader || !hasExplicitLayout(c, class) || c.attributesOf(typ).has(decArrayStride) || c.Op(typ) != grammar.OpTypePointer,
		"the base's pointer type needs an ArrayStride")
	c.require(!c.vulkan || class == grammar.StorageClassWorkgroup || class == grammar.StorageClassStorageBuffer || class == grammar.StorageClassPhysicalStorageBuffer,
		"in Vulkan, the base points to Workgroup, StorageBuffer or PhysicalStorageBuffer")
}

func checkArrayLength(c *checker) {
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
	c.require(!c.vulkan || class != grammar.StorageClassUniform || !c.attributesOf(structure).has(decBlock), "in Vulkan, a uniform block's array has no length to ask for")
}

func checkComparePointers(c *checker) {
	a, b := c.argType(0), c.argType(1)
	if c.op == grammar.OpPtrDiff || c.Op(a) == grammar.OpTypePointer && c.Op(b) == grammar.OpTypePointer {
		c.wantType(1, a)
	}
	c.require(c.StorageClass(a) == c.StorageClass(b), "the pointers must have the same storage class")
	c.require(c.StorageClass(a) != grammar.StorageClassPhysicalStorageBuffer, "pointers to PhysicalStorageBuffer cannot be compared")
	checkVariablePointer(c, a)
}

func checkLifetime(c *checker) {
	c.require(c.pointsInto(c.args[0], grammar.StorageClassFunction), "only Function memory has a lifetime")
}
