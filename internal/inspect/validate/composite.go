package validate

import (
	"math"
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// partType returns the type of a composite's part, after checking the index where it can.
func partType(c *checker, composite ir.ID, index uint64) ir.ID {
	if c.shape(composite)&kindScalar != 0 || c.Element(composite, 0) == 0 && c.Op(composite) != grammar.OpTypeStruct {
		c.mismatch("only a composite has parts", "a composite type", c.describe(composite))
	}
	if length, known := c.length(composite); known {
		c.inRange("the index", index, length)
	}
	return c.Element(composite, int(index))
}

func checkConstructible(c *checker) {
	checkArithmeticType(c)
	c.require(c.Op(c.typ) != grammar.OpTypeRuntimeArray, "a runtime array cannot be constructed")
}

// checkConstituents checks that there is one operand for each part of the result.
func checkConstituents(c *checker) {
	checkConstructible(c)
	if length, known := c.length(c.typ); known && !c.is(c.typ, scalar) {
		c.equal("constituents", int(min(length, math.MaxInt32)), len(c.args))
	} else if c.is(c.typ, cooperative) {
		c.equal("constituents", 1, len(c.args))
	} else {
		partType(c, c.typ, 0)
	}
	for n := range c.args {
		c.wantType(n, c.Element(c.typ, n))
	}
}

func checkConstruct(c *checker) {
	if !c.is(c.typ, vector) {
		checkConstituents(c)
		return
	}
	checkArithmeticType(c)
	c.require(len(c.args) >= 2 || c.has(grammar.CapabilityLongVectorEXT) || c.Op(c.typ) == grammar.OpTypeVectorIdEXT,
		"a vector is constructed from at least two constituents")
	expected, known := c.length(c.typ)
	var total uint64
	for n := range c.args {
		c.want(n, lanes|componentOfResult)
		count, fixed := c.length(c.argType(n))
		total, known = total+count, known && fixed
	}
	if known {
		c.equal("components", int(expected), int(total))
	}
}

func checkReplicate(c *checker) {
	checkConstructible(c)
	c.wantType(0, partType(c, c.typ, 0))
	if c.Op(c.typ) == grammar.OpTypeStruct {
		for _, member := range c.Args(c.typ) {
			c.wantType(0, member)
		}
	}
}

// indexedType returns the type that the literal indexes after operand n select in it.
func indexedType(c *checker, n int) ir.ID {
	indexes := c.args[n+1:]
	c.require(len(indexes) > 0, "at least one index is needed")
	c.atMost("indexes", maxIndexes, len(indexes))
	typ := c.argType(n)
	for _, index := range indexes {
		typ = partType(c, typ, uint64(index))
	}
	return typ
}

func checkExtract(c *checker) { c.sameType("the result", indexedType(c, 0), c.typ) }

func checkInsert(c *checker) { c.wantType(0, indexedType(c, 1)) }

func checkShuffle(c *checker) {
	const undefinedComponent = math.MaxUint32
	if count, known := c.length(c.typ); known {
		c.equal("components", int(count), len(c.args)-2)
	}
	first, firstKnown := c.length(c.argType(0))
	second, secondKnown := c.length(c.argType(1))
	for _, index := range c.args[2:] {
		if index != undefinedComponent && firstKnown && secondKnown {
			c.inRange("the component index", uint64(index), first+second)
		}
	}
}

func checkCopyLogical(c *checker) {
	c.require(c.typ != c.argType(0), "the result's type must differ from the operand's")
	if !logicallyMatch(c, c.typ, c.argType(0)) {
		c.mismatch("the operand's type must logically match the result's", c.describe(c.typ), c.describe(c.argType(0)))
	}
}

// logicallyMatch reports whether two types differ only in their decorations.
func logicallyMatch(c *checker, a, b ir.ID) bool {
	for a != b && c.Op(a) == grammar.OpTypeArray && c.Op(b) == grammar.OpTypeArray && c.Arg(a, 1) == c.Arg(b, 1) {
		a, b = c.Arg(a, 0), c.Arg(b, 0)
	}
	if a == b || c.matched[[2]ir.ID{a, b}] {
		return true
	}
	members := func(x, y ir.ID) bool { return logicallyMatch(c, x, y) }
	if c.Op(a) != grammar.OpTypeStruct || c.Op(b) != grammar.OpTypeStruct || !slices.EqualFunc(c.Args(a), c.Args(b), members) {
		return false
	}
	if c.matched == nil {
		c.matched = map[[2]ir.ID]bool{}
	}
	c.matched[[2]ir.ID{a, b}] = true // else structs that share members would cost exponential time
	return true
}

func checkSelection(c *checker) {
	switch s := c.shape(c.typ); {
	case s&(kindScalar|kindVector|classPointer) != 0:
	case c.Op(c.typ) == grammar.OpTypeImage || c.Op(c.typ) == grammar.OpTypeSampler || c.Op(c.typ) == grammar.OpTypeSampledImage:
		c.need("selecting an image or a sampler", grammar.CapabilityBindlessTextureNV)
	case s&kindMatrix != 0 || c.Op(c.typ) == grammar.OpTypeArray || c.Op(c.typ) == grammar.OpTypeStruct:
		c.require(c.Version >= grammar.V1_4, "selecting a composite other than a vector needs SPIR-V 1.4")
	default:
		c.wantResult(lanes)
	}
	if c.is(c.args[0], vector) {
		c.wantResult(vector | countOfFirst)
	} else if c.Version < grammar.V1_4 && c.is(c.typ, vector) {
		c.want(0, countOfResult)
	}
}
