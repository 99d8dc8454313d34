package validate

import "github.com/goshade/goshade/internal/spv/grammar"

func checkBufferType(c *checker) {
	checkBufferClass(c, grammar.StorageClass(c.args[0]))
	checkHandleType(c)
}

func checkBufferClass(c *checker, class grammar.StorageClass) {
	c.require(class == grammar.StorageClassUniform || class == grammar.StorageClassStorageBuffer, "a buffer is Uniform or StorageBuffer")
}

func checkBufferPointer(c *checker) {
	checkBufferClass(c, c.StorageClass(c.typ))
	heap := rootOf(c, c.args[0])
	c.require(!c.isVariable(heap) || c.attributesOf(heap).builtIn == grammar.BuiltInResourceHeapEXT, "the buffer lies in the built-in ResourceHeapEXT")
}

func checkDescriptorSize(c *checker) {
	switch c.Op(c.wantRole(0, roleType)) {
	case grammar.OpTypeBufferEXT, grammar.OpTypeImage, grammar.OpTypeSampler, grammar.OpTypeAccelerationStructureKHR, grammar.OpTypeTensorARM:
	default:
		c.mismatch("the type is not that of a descriptor", "a buffer, an image, a sampler or an acceleration structure", c.describe(c.args[0]))
	}
}
