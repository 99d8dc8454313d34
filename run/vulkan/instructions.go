package vulkan

import (
	"fmt"
	"slices"

	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// checkInstruction requires the features that depend on an instruction's operands, and not only on its capability.
func (c checker) checkInstruction(id ir.ID) {
	switch op := c.Module.Op(id); {
	case op.Info().Class == grammar.ClassAtomic:
		c.checkAtomic(op, c.Module.Type(c.Module.Arg(id, 0)))
	case op.Info().Class == grammar.ClassNonUniform:
		for _, operand := range c.Module.Refs(id) {
			if s := c.TypeOf(operand).Component(); s != 0 && s != eval.Bool && s.Bits() != 32 && s != eval.Float64 {
				c.require(subgroupTypes)
			}
		}
	case op == grammar.OpReadClockKHR:
		if scope, _ := c.Scalar(c.Module.Arg(id, 0)); grammar.Scope(scope) == grammar.ScopeDevice {
			c.require(deviceClock)
		} else {
			c.require(subgroupClock)
		}
	}
}

// atomicFeatures names the members of the two structures for atomics on floats, in their order.
var atomicFeatures = [...]struct {
	structure uint32
	names     []string
}{
	{atomicFloat, []string{
		"shaderBufferFloat32Atomics", "shaderBufferFloat32AtomicAdd", "shaderBufferFloat64Atomics", "shaderBufferFloat64AtomicAdd",
		"shaderSharedFloat32Atomics", "shaderSharedFloat32AtomicAdd", "shaderSharedFloat64Atomics", "shaderSharedFloat64AtomicAdd",
		"shaderImageFloat32Atomics", "shaderImageFloat32AtomicAdd",
	}},
	{atomicFloat2, []string{
		"shaderBufferFloat16Atomics", "shaderBufferFloat16AtomicAdd", "shaderBufferFloat16AtomicMinMax",
		"shaderBufferFloat32AtomicMinMax", "shaderBufferFloat64AtomicMinMax",
		"shaderSharedFloat16Atomics", "shaderSharedFloat16AtomicAdd", "shaderSharedFloat16AtomicMinMax",
		"shaderSharedFloat32AtomicMinMax", "shaderSharedFloat64AtomicMinMax", "shaderImageFloat32AtomicMinMax",
	}},
}

// checkAtomic requires the feature for that memory, type and operation. Vulkan has one for each.
func (c checker) checkAtomic(op grammar.Op, pointer ir.ID) {
	memory, forIntegers := "Buffer", bufferInt64Atomics
	switch c.Module.StorageClass(pointer) {
	case grammar.StorageClassWorkgroup:
		memory, forIntegers = "Shared", sharedInt64Atomics
	case grammar.StorageClassImage:
		memory, forIntegers = "Image", imageInt64Atomics
	}
	pointee := c.Type(c.Module.Pointee(pointer))
	if pointee == nil || !pointee.Scalar.IsFloat() {
		if pointee != nil && pointee.Scalar.Bits() == 64 {
			c.require(forIntegers)
		}
		return
	}
	operation := "Atomics" // load, store and exchange
	switch op {
	case grammar.OpAtomicFAddEXT:
		operation = "AtomicAdd"
	case grammar.OpAtomicFMinEXT, grammar.OpAtomicFMaxEXT:
		operation = "AtomicMinMax"
	}
	needed := feature{name: fmt.Sprintf("shader%sFloat%d%s", memory, pointee.Scalar.Bits(), operation)}
	for _, row := range atomicFeatures {
		if i := slices.Index(row.names, needed.name); i >= 0 {
			needed.structure, needed.index = row.structure, i
		}
	}
	c.require(needed)
}
