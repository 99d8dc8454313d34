package validate

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/layout"
)

// layoutChecker checks the descriptors and the layout of every buffer.
type layoutChecker struct {
	*checker
	structs []checkedLayout // as in checker.attributes
	members []placedMember  // of the structs being checked, innermost last
}

func (c *layoutChecker) check(shared *checker) {
	c.checker, c.structs, c.members = shared, ir.Zeroed(c.structs, len(shared.attributes)), c.members[:0]
	for _, variable := range c.variables {
		c.at(variable)
		class, data := c.classOf(variable), c.dataType(variable)
		if n := c.attributesOf(variable); c.vulkan && isDescriptor(class) && !n.has(decBuiltIn) {
			c.require(n.has(decDescriptorSet) && n.has(decBinding), "in Vulkan, a resource needs DescriptorSet and Binding")
		}
		if hasExplicitLayout(c.checker, class) && data != 0 {
			c.buffer(class, c.unarrayed(data))
		}
	}
	for _, typ := range c.addressTypes {
		c.at(typ)
		c.buffer(grammar.StorageClassPhysicalStorageBuffer, c.Pointee(typ))
	}
}

// blockRules is one way to judge offsets and strides.
type blockRules struct {
	layout.Rules      // None asks only that they be there
	relaxed      bool // a vector needs only its components' alignment
}

func (c *layoutChecker) buffer(class grammar.StorageClass, data ir.ID) {
	n, o := c.attributesOf(data), &c.options
	addressed := class == grammar.StorageClassPhysicalStorageBuffer && c.vulkan && (c.Op(data) == grammar.OpTypeStruct || c.isArray(data))
	if !n.has(decAnyBlock) && !addressed {
		return
	}
	rules := blockRules{layout.Std430, o.RelaxBlockLayout || o.Env.Version >= 11}
	switch {
	case o.SkipBlockLayout || !c.vulkan:
		rules = blockRules{}
	case class == grammar.StorageClassWorkgroup && o.WorkgroupScalarBlockLayout, class != grammar.StorageClassWorkgroup && o.ScalarBlockLayout:
		rules = blockRules{Rules: layout.Scalar}
	case class == grammar.StorageClassUniform && n.has(decBlock) && !o.UniformBufferStandardLayout:
		rules.Rules = layout.Std140
	}
	c.extent(data, &c.attributes[0], rules, 1)
}

// phases is a set of offsets modulo 16: those at which some copy of an object starts.
// Only they decide whether a vector straddles a 16-byte boundary.
type phases uint16

func (p phases) plus(bytes uint64) phases { return phases(bits.RotateLeft16(uint16(p), int(bytes%16))) }

// checkedLayout remembers a struct's extent, so that one that many others share is checked once.
type checkedLayout struct {
	rules  layout.Rules
	phases phases
	align  uint32
	size   uint64
}

type placedMember struct{ offset, index uint32 }

// extent checks a type's layout. member has the attributes of the member that is or holds it.
// Sizes leave out any padding at the end.
func (c *layoutChecker) extent(typ ir.ID, member *attributes, rules blockRules, at phases) layout.Extent {
	switch c.Op(typ) {
	case grammar.OpTypeStruct:
		return c.structExtent(typ, rules, at)
	case grammar.OpTypeArray, grammar.OpTypeRuntimeArray:
		return c.arrayExtent(typ, member, rules, at)
	case grammar.OpTypeMatrix:
		c.require(member.has(decMatrixStride) && member.has(decRowMajor|decColMajor) || member == &c.attributes[0] && c.op == grammar.OpTypePointer,
			"a matrix in a block needs MatrixStride, and RowMajor or ColMajor")
		lines, length := c.columns(typ), c.rows(typ)
		if member.has(decRowMajor) {
			lines, length = length, lines
		}
		line := rules.Vector(c.scalarBytes(c.Scalar(typ)), uint64(length))
		extent, _ := rules.Array(line, 1)
		stride := uint64(member.matrixStride)
		c.aligned(rules, "a matrix's stride", stride, extent.Align)
		if extent.Size = uint64(lines) * stride; member.has(decRowMajor) {
			extent.Size += line.Size - stride
		}
		return extent
	}
	count, known := c.length(typ)
	c.require(known || !c.vulkan || !c.is(typ, vector), "a vector whose length is specialized has no explicit layout")
	return rules.Vector(c.scalarBytes(c.Scalar(typ)), max(count, 1))
}

func (c *layoutChecker) aligned(rules blockRules, what string, bytes, align uint64) {
	if rules.Rules != layout.None && bytes%align != 0 {
		c.mismatch(fmt.Sprintf("%s breaks the %v rules", what, rules), fmt.Sprint("a multiple of ", align), fmt.Sprint(bytes))
	}
}

func (c *layoutChecker) arrayExtent(typ ir.ID, member *attributes, rules blockRules, at phases) layout.Extent {
	n := c.attributesOf(typ)
	if !n.has(decArrayStride | decLayoutID) {
		c.at(typ)
		c.fail("an array in a block needs an ArrayStride")
	}
	stride := uint64(n.arrayStride)
	length, known := c.length(typ)
	all := at
	for i := uint64(1); known && i < min(length, 16); i++ {
		all |= at.plus(i * stride)
	}
	element := c.extent(c.Arg(typ, 0), member, rules, all)
	extent, _ := rules.Array(element, 0)
	if rules.Rules == layout.None || n.has(decLayoutID) {
		return extent
	}
	blamed := c.inst
	c.at(typ)
	c.aligned(rules, "the array's stride", stride, extent.Align)
	if stride < max(element.Size, 1) {
		c.mismatch("the array's elements overlap", fmt.Sprint("a stride of at least ", max(element.Size, 1)), fmt.Sprint(stride))
	}
	c.at(blamed)
	if known {
		extent.Size = (length-1)*stride + element.Size
	}
	return extent
}

func (c *layoutChecker) structExtent(typ ir.ID, rules blockRules, at phases) layout.Extent {
	done := &c.structs[c.defs[typ].attributes]
	if done.rules != rules.Rules {
		*done = checkedLayout{rules: rules.Rules}
	}
	if at&^done.phases != 0 {
		blamed := c.inst
		c.at(typ)
		extent := c.placeMembers(rules, at)
		c.at(blamed)
		*done = checkedLayout{rules.Rules, done.phases | at, uint32(extent.Align), extent.Size}
	}
	return layout.Extent{Size: done.size, Align: uint64(done.align)}
}

// placeMembers checks the members of the current struct type, in the order of their offsets.
func (c *layoutChecker) placeMembers(rules blockRules, at phases) layout.Extent {
	typ, start := c.inst, len(c.members)
	for i := range c.args {
		n := c.memberAttributes(typ, i)
		if !n.has(decOffset | decLayoutID) {
			c.fail("member %d of a struct in a block needs an Offset", i)
		} else if n.has(decLayoutID) {
			rules = blockRules{}
		}
		c.members = append(c.members, placedMember{n.offset, uint32(i)})
	}
	sorted := c.members[start:]
	slices.SortStableFunc(sorted, func(a, b placedMember) int { return cmp.Compare(a.offset, b.offset) })

	whole, free := layout.Extent{Align: 1}, uint64(0)
	if rules.Rules == layout.Std140 {
		whole.Align = 16
	}
	for i, member := range sorted {
		memberType, offset := c.args[member.index], uint64(member.offset)
		extent := c.extent(memberType, c.memberAttributes(typ, int(member.index)), rules, at.plus(offset))
		if rules.Rules != layout.None {
			c.placeMember(member, extent, rules, at, free)
			c.require(c.Op(memberType) != grammar.OpTypeRuntimeArray || i == len(sorted)-1, "a runtime array must have the highest offset in its struct")
		}
		whole = layout.Extent{Size: offset + extent.Size, Align: max(whole.Align, extent.Align)}
		if free = whole.Size; rules.Rules != layout.Scalar && (c.Op(memberType) == grammar.OpTypeStruct || c.Op(memberType) == grammar.OpTypeArray) {
			free = layout.RoundUp(free, extent.Align)
		}
	}
	c.members = c.members[:start]
	return whole
}

func (c *layoutChecker) placeMember(member placedMember, extent layout.Extent, rules blockRules, at phases, free uint64) {
	typ, offset := c.args[member.index], uint64(member.offset)
	broken := func(expected string) {
		c.mismatch(fmt.Sprintf("the offset of member %d breaks the %v rules", member.index, rules), expected, fmt.Sprint(offset))
	}
	if rules.relaxed && c.is(typ, vector) {
		extent.Align = c.scalarBytes(c.Scalar(typ))
		if fitting := phases(1<<(17-min(extent.Size, 16)) - 1); at.plus(offset)&^fitting != 0 {
			broken("a vector that does not straddle a 16-byte boundary")
		}
	}
	if offset%extent.Align != 0 {
		broken(fmt.Sprint("a multiple of ", extent.Align))
	}
	if offset < free {
		broken(fmt.Sprint("at least ", free, ", where the member before it ends"))
	}
}
