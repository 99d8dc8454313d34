package validate

import (
	"fmt"
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// defineType makes the current instruction a type.
func defineType(c *checker, s shape, t traits) {
	f := &c.defs[c.inst]
	c.require(f.role <= roleForward, "the instruction stands in the module twice")
	f.role, f.shape, f.traits = roleType, s|notValue, t
	switch c.op {
	case grammar.OpTypeStruct, grammar.OpTypeArray, grammar.OpTypeRuntimeArray, grammar.OpTypePointer, grammar.OpTypeUntypedPointerKHR, grammar.OpTypeNodePayloadArrayAMDX:
	default:
		c.unique = append(c.unique, c.inst)
	}
}

// hashesDiffer reports whether the instructions in c.unique plainly differ, which spares most modules a sort.
func hashesDiffer(c *checker) bool {
	var seen [16]uint64
	for _, id := range c.unique {
		hash := uint64(c.Op(id)) * golden
		for _, word := range c.Args(id) {
			hash = (hash + uint64(word)) * golden
		}
		word, bit := &seen[hash>>60], uint64(1)<<(hash>>54%64)
		if *word&bit != 0 {
			return false
		}
		*word |= bit
	}
	return true
}

func checkUniqueTypes(c *checker) {
	if hashesDiffer(c) {
		c.unique = c.unique[:0]
		return
	}
	c.distinct(func(a, b ir.ID) int {
		if order := int(c.Op(a)) - int(c.Op(b)); order != 0 {
			return order
		}
		return slices.Compare(c.Args(a), c.Args(b))
	}, "the type is declared twice, as only aggregates and pointers may be")
}

func checkVoidType(c *checker) { defineType(c, otherShape&^classes|classVoid, hasNoNull) }

func checkBoolType(c *checker) { defineType(c, classBool|kindScalar|widthOther|count1, hasBool) }

// checkHandleType declares an opaque type that has no null.
func checkHandleType(c *checker) { defineType(c, otherShape, hasOpaque|hasNoNull) }

// checkNullableType declares an opaque type that has a null.
func checkNullableType(c *checker) { defineType(c, otherShape, hasOpaque) }

func checkPlainType(c *checker) { defineType(c, otherShape, 0) }

func has16BitStorage(c *checker) bool {
	return c.hasAny(grammar.CapabilityStorageBuffer16BitAccess, grammar.CapabilityStoragePushConstant16, grammar.CapabilityStorageInputOutput16,
		grammar.CapabilityWorkgroupMemoryExplicitLayout16BitAccessKHR)
}

func checkIntType(c *checker) {
	width, t := c.args[0], needsFlat
	switch width {
	case 32:
	case 8:
		c.need("an 8-bit integer type", grammar.CapabilityInt8, grammar.CapabilityStorageBuffer8BitAccess, grammar.CapabilityStoragePushConstant8,
			grammar.CapabilityWorkgroupMemoryExplicitLayout8BitAccessKHR)
		t |= hasInt8
	case 16:
		if !has16BitStorage(c) && !c.hasExtension("SPV_AMD_gpu_shader_int16") {
			c.need("a 16-bit integer type", grammar.CapabilityInt16)
		}
		t |= hasInt16
	case 64:
		c.need("a 64-bit integer type", grammar.CapabilityInt64)
	default:
		c.require(c.hasAny(grammar.CapabilityArbitraryPrecisionIntegersALTERA, grammar.CapabilityInt4TypeINTEL), "an integer has 8, 16, 32 or 64 bits")
	}
	c.require(c.args[1] <= 1, "signedness is 0 or 1")
	c.require(c.args[1] == 0 || !c.has(grammar.CapabilityKernel), "a kernel's integers have a signedness of 0")
	defineType(c, classUnsigned>>c.args[1]|kindScalar|widthShape(width)|count1, t)
}

func checkFloatType(c *checker) {
	width, class, t := c.args[0], classFloat, traits(0)
	switch {
	case len(c.args) > 1:
		class = classEncoded
		expected := 8
		if grammar.FPEncoding(c.args[1]) == grammar.FPEncodingBFloat16KHR {
			expected = 16
		}
		c.equal("bits for the encoding", expected, int(width))
	case width == 16:
		if !has16BitStorage(c) && !c.hasExtension("SPV_AMD_gpu_shader_half_float", "SPV_AMD_gpu_shader_half_float_fetch") {
			c.need("a 16-bit float type", grammar.CapabilityFloat16, grammar.CapabilityFloat16Buffer)
		}
		t = hasFloat16
	case width == 64:
		c.need("a 64-bit float type", grammar.CapabilityFloat64)
		t = needsFlat
	default:
		c.require(width == 32, "a float has 16, 32 or 64 bits")
	}
	defineType(c, class|kindScalar|widthShape(width)|count1, t)
}

// deriveType declares a vector or a matrix of the type in the first operand.
func deriveType(c *checker, kindAndCount shape, t traits) {
	part := c.defs[c.args[0]]
	if kindAndCount == kindVector|countMany {
		t |= hasLongVector
	}
	defineType(c, part.shape&(classes|widths)|kindAndCount, part.traits|t)
}

func checkVectorType(c *checker) {
	if !c.is(c.wantRole(0, roleType), pointer) || !c.has(grammar.CapabilityMaskedGatherScatterINTEL) {
		c.wantTypeOperand(0, scalar)
	}
	switch count := c.args[1]; {
	case count >= 2 && count <= 4, count > 0 && c.has(grammar.CapabilityVectorAnyINTEL), count > 0 && c.has(grammar.CapabilityLongVectorEXT):
	case count == 8 || count == 16:
		c.need("a vector of 8 or 16 components", grammar.CapabilityVector16)
	default:
		c.mismatch("wrong number of components in a vector", "2, 3 or 4", fmt.Sprint(count))
	}
	deriveType(c, kindVector|countShape(uint64(c.args[1])), 0)
}

func checkLongVectorType(c *checker) {
	c.wantTypeOperand(0, scalar)
	kind := kindVector
	if count, known := lengthOperand(c, 1); known {
		kind |= countShape(count)
	}
	deriveType(c, kind, 0)
}

// lengthOperand checks a length, and returns it unless specialization decides it.
func lengthOperand(c *checker, n int) (length uint64, known bool) {
	c.want(n, anInt|constant)
	length, known = c.ConstBits(c.args[n])
	c.require(!known || length != 0 && !c.negative(c.args[n]), "a length is at least 1")
	return length, known
}

func checkMatrixType(c *checker) {
	c.wantTypeOperand(0, anyFloat|vector)
	if count := c.args[1]; count < 2 || count > 4 {
		c.mismatch("wrong number of columns in a matrix", "2, 3 or 4", fmt.Sprint(count))
	}
	deriveType(c, kindMatrix|countShape(uint64(c.args[1])), 0)
}

func checkArrayType(c *checker) {
	element := dataOperand(c, 0, something)
	c.require(!c.vulkan || c.Op(element) != grammar.OpTypeRuntimeArray, "in Vulkan, an array's element cannot be a runtime array")
	t := c.defs[element].traits
	if c.op == grammar.OpTypeArray {
		lengthOperand(c, 1)
	} else {
		t |= hasRuntimeArray | hasNoNull
	}
	if c.attributesOf(c.inst).has(decArrayStride) {
		c.require(!c.shader || !c.attributesOf(element).has(decAnyBlock), "an array of blocks cannot have an ArrayStride")
		t |= hasLayout
	}
	defineType(c, otherShape, t)
}

func checkStructType(c *checker) {
	c.atMost("members", maxStructMembers, len(c.args))
	var (
		t        traits
		depth    uint8
		builtIns int
	)
	for i := range c.args {
		member := dataOperand(c, i, something)
		t |= c.defs[member].traits
		if inner := c.Op(member); inner == grammar.OpTypeStruct {
			c.atMost("levels of nested structs", maxStructDepth, int(c.attributesOf(member).depth)+1)
			c.require(!c.memberAttributes(member, 0).has(decBuiltIn), "a struct of built-ins cannot be a member of another")
			depth = max(depth, c.attributesOf(member).depth)
		} else if inner == grammar.OpTypeRuntimeArray && c.vulkan {
			c.require(i == len(c.args)-1, "in Vulkan, only a struct's last member can be a runtime array")
			c.require(c.attributesOf(c.inst).has(decAnyBlock), "in Vulkan, a struct with a runtime array must be a Block or a BufferBlock")
		}
		n := c.memberAttributes(c.inst, i)
		if n.has(decOffset | decMatrixStride) {
			t |= hasLayout
		}
		if n.has(decBuiltIn) {
			builtIns++
		}
	}
	c.require(builtIns == 0 || builtIns == len(c.args), "if one member is a built-in, all must be")
	c.require(t&hasOpaque == 0 || !c.vulkan || c.hasAny(grammar.CapabilityBindlessTextureNV, grammar.CapabilityDescriptorHeapEXT),
		"in Vulkan, a struct cannot contain an opaque type")
	n := c.ownAttributes(c.inst)
	if n.depth = depth + 1; n.has(decAnyBlock) {
		c.require(t&hasBlock == 0, "a Block or BufferBlock cannot be nested in another")
		t |= hasBlock | hasLayout
	}
	defineType(c, otherShape, t)
}

const pointerShape = otherShape&^classes | classPointer

func pointerTraits(c *checker, class grammar.StorageClass) traits {
	if class == grammar.StorageClassPhysicalStorageBuffer {
		return hasNoNull | hasAddress
	} else if physical(c) {
		return 0
	}
	return hasLogicalPointer
}

func checkPointerType(c *checker) {
	class, pointee := grammar.StorageClass(c.args[0]), c.wantRole(1, roleType)
	c.require(c.Op(pointee) != grammar.OpTypeFunction || c.has(grammar.CapabilityFunctionPointersINTEL), "a pointer cannot point to a function")
	defineType(c, pointerShape, pointerTraits(c, class)|plainAccesses(c, class, pointee))
}

func checkUntypedPointerType(c *checker) {
	class := grammar.StorageClass(c.args[0])
	c.require(!c.vulkan || hasExplicitLayout(c, class) || class == grammar.StorageClassUniformConstant || class == grammar.StorageClassImage,
		"in Vulkan, an untyped pointer needs a storage class with an explicit layout")
	defineType(c, pointerShape, pointerTraits(c, class))
}

func checkForwardPointer(c *checker) {
	typ, class := c.args[0], grammar.StorageClass(c.args[1])
	if c.Op(typ) != grammar.OpTypeUntypedPointerKHR {
		c.wantOp(0, grammar.OpTypePointer)
		pointee := c.Pointee(typ)
		c.require(int(pointee) < c.Len() && c.Op(pointee) == grammar.OpTypeStruct, "a forward pointer points to a struct")
	}
	c.require(c.StorageClass(typ) == class, "the storage class differs from that of the pointer type")
	c.require(!c.vulkan || class == grammar.StorageClassPhysicalStorageBuffer, "in Vulkan, a forward pointer is to PhysicalStorageBuffer")
	c.require(c.defs[typ].role != roleType, "a forward pointer comes before the pointer type")
	if f := &c.defs[typ]; f.role == roleNone {
		f.role, f.shape, f.traits = roleForward, pointerShape|notValue, pointerTraits(c, class)
	}
	c.unique = append(c.unique, c.inst)
	c.late = append(c.late, c.inst)
}

func checkFunctionType(c *checker) {
	dataOperand(c, 0, anything)
	for n := 1; n < len(c.args); n++ {
		dataOperand(c, n, something)
	}
	c.atMost("parameters", maxParameters, len(c.args)-1)
	defineType(c, otherShape, hasNoNull)
}

// dataOperand checks that operand n is a type that values can have, and returns it.
func dataOperand(c *checker, n int, w want) ir.ID {
	typ := c.wantTypeOperand(n, w)
	c.require(c.Op(typ) != grammar.OpTypeFunction, "a function type cannot be the type of a value")
	return typ
}
