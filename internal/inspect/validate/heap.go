package validate

import "github.com/goshade/goshade/internal/spv/grammar"

func (c *checker) bufferType() {
	c.bufferClass(grammar.StorageClass(c.args[0]))
	c.handleType()
}

func (c *checker) bufferClass(class grammar.StorageClass) {
	c.require(class == grammar.StorageClassUniform || class == grammar.StorageClassStorageBuffer, "a buffer is Uniform or StorageBuffer")
}

func (c *checker) bufferPointer() {
	c.bufferClass(c.StorageClass(c.typ))
	heap := c.root(c.args[0])
	c.require(!c.isVariable(heap) || c.noteOf(heap).builtIn == grammar.BuiltInResourceHeapEXT, "the buffer lies in the built-in ResourceHeapEXT")
}

func (c *checker) descriptorSize() {
	switch c.Op(c.wantRole(0, roleType)) {
	case grammar.OpTypeBufferEXT, grammar.OpTypeImage, grammar.OpTypeSampler, grammar.OpTypeAccelerationStructureKHR, grammar.OpTypeTensorARM:
	default:
		c.mismatch("the type is not that of a descriptor", "a buffer, an image, a sampler or an acceleration structure", c.describe(c.args[0]))
	}
}
