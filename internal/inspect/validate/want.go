package validate

import (
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// want is a demand on a value's type. Demands are joined with |, and all must hold.
//
// The low half holds the bits of shape that are ruled out, then come the flags
// below, and the top holds the opcode that the type must have, if any.
type want uint64

// Demands on one part of the shape.
const (
	boolean    = want(classes &^ classBool)
	integer    = want(classes &^ classInt)
	unsigned   = want(classes &^ classUnsigned)
	float      = want(classes &^ classFloat)
	anyFloat   = want(classes &^ (classFloat | classEncoded))
	numeric    = integer & anyFloat
	pointer    = want(classes &^ classPointer)
	void       = want(classes &^ classVoid)
	anything   = want(0)
	something  = want(classVoid)
	notPointer = want(classPointer)

	scalar      = want(kinds &^ kindScalar)
	vector      = want(kinds &^ kindVector)
	matrix      = want(kinds &^ kindMatrix)
	cooperative = want(kinds &^ kindCooperative)
	lanes       = scalar & vector
	elementwise = lanes & cooperative

	bits8  = want(widths &^ width8)
	bits16 = want(widths &^ width16)
	bits32 = want(widths &^ width32)
	bits64 = want(widths &^ width64)

	two   = want(counts &^ count2)
	three = want(counts &^ count3)
	four  = want(counts &^ count4)
)

// Demands that need more than the shape. "First" is the instruction's first operand.
const (
	sameAsResult want = 1 << (32 + iota)
	sameAsFirst
	countOfResult
	countOfFirst
	widthOfResult
	widthOfFirst
	componentOfResult // the value's components, or it itself, have the type of the result's
	componentOfFirst
	constant
	pointerTo // the other demands are on what the value points to
	executionScope
	memoryScope
	semantics

	toResult = sameAsResult | countOfResult | widthOfResult | componentOfResult
	opShift  = 48
)

// The common combinations.
const (
	bools     = boolean | lanes
	ints      = integer | lanes
	uints     = unsigned | lanes
	floats    = float | lanes
	numbers   = numeric | lanes
	primitive = integer&float&boolean | lanes

	aBool      = boolean | scalar
	anInt      = integer | scalar
	aUint      = unsigned | scalar
	aFloat     = float | scalar
	i32        = anInt | bits32
	u32        = aUint | bits32
	f32        = aFloat | bits32
	byteOffset = anInt | bits32&bits64
	vec2       = float | vector | bits32 | two
	vec3       = float | vector | bits32 | three
	vec4       = float | vector | bits32 | four
	ivec2      = integer | vector | bits32 | two
	ivec3      = integer | vector | bits32 | three
	ivec4      = integer | vector | bits32 | four
	uvec4      = unsigned | vector | bits32 | four
	mat4x3     = float | matrix | bits32 | four

	untypedPointer        = want(grammar.OpTypeUntypedPointerKHR) << opShift
	cooperativeVector     = want(grammar.OpTypeVectorIdEXT) << opShift
	aStruct               = want(grammar.OpTypeStruct) << opShift
	anArray               = want(grammar.OpTypeArray) << opShift
	anImage               = want(grammar.OpTypeImage) << opShift
	aSampler              = want(grammar.OpTypeSampler) << opShift
	aSampledImage         = want(grammar.OpTypeSampledImage) << opShift
	anEvent               = want(grammar.OpTypeEvent) << opShift
	aDeviceEvent          = want(grammar.OpTypeDeviceEvent) << opShift
	aQueue                = want(grammar.OpTypeQueue) << opShift
	aPipe                 = want(grammar.OpTypePipe) << opShift
	aPipeStorage          = want(grammar.OpTypePipeStorage) << opShift
	aReservation          = want(grammar.OpTypeReserveId) << opShift
	aNamedBarrier         = want(grammar.OpTypeNamedBarrier) << opShift
	accelerationStructure = want(grammar.OpTypeAccelerationStructureKHR) << opShift
	tensorLayout          = want(grammar.OpTypeTensorLayoutNV) << opShift
	tensorView            = want(grammar.OpTypeTensorViewNV) << opShift
	aTensor               = want(grammar.OpTypeTensorARM) << opShift
	rayQuery              = want(grammar.OpTypeRayQueryKHR)<<opShift | pointerTo
	hitObject             = want(grammar.OpTypeHitObjectEXT)<<opShift | pointerTo
)

// result stands for an instruction's result where the index of an operand could.
const result = -1

// want checks operand n of the current instruction, which must be a value.
func (c *checker) want(n int, w want) {
	id := c.args[n]
	if w>>32 != 0 || c.defs[id].shape&(shape(w)|notValue) != 0 {
		c.wantFully(n, id, w)
	}
}

func (c *checker) wantResult(w want) {
	if w == pointerTo && c.Op(c.typ) == grammar.OpTypePointer {
		return
	}
	if w>>32 != 0 || !c.is(c.typ, w) {
		c.wantOfType(result, c.typ, w)
	}
}

// wantType checks that operand n is a value of exactly that type.
func (c *checker) wantType(n int, typ ir.ID) {
	if id := c.args[n]; c.Type(id) != typ || !c.isValue(id) {
		c.want(n, anything)
		c.typeMismatch(c.operandName(n), typ, c.Type(id))
	}
}

func (c *checker) wantFully(n int, id ir.ID, w want) {
	if !c.isValue(id) {
		c.mismatch(c.operandName(n)+" is not a value", "a value", c.Op(id).String())
	}
	c.wantOfType(n, c.Type(id), w)
	switch {
	case w&constant != 0 && !c.isConstant(id):
		c.mismatch(c.operandName(n)+" is not constant", "a constant", c.Op(id).String())
	case w&executionScope != 0:
		checkExecutionScope(c, n)
	case w&memoryScope != 0:
		checkMemoryScope(c, n)
	case w&semantics != 0:
		checkSemantics(c, n)
	}
}

// wantOfType checks a type on behalf of operand n.
func (c *checker) wantOfType(n int, typ ir.ID, w want) {
	subject := typ
	if w&pointerTo != 0 {
		subject = c.Pointee(typ)
	}
	if op := grammar.Op(w >> opShift); subject == 0 || !c.is(subject, w) || op != 0 && typeOp(c.Op(subject)) != op {
		c.mismatch(c.operandName(n)+" has the wrong type", w.String(), c.describe(typ))
	}
	if w&toResult != 0 && subject != c.typ {
		c.relate(n, subject, result, c.typ, w)
	}
	if w&(toResult<<1) != 0 && subject != c.argType(0) {
		c.relate(n, subject, 0, c.argType(0), w>>1)
	}
}

// typeOp lets the two kinds of hit object share their rules.
func typeOp(op grammar.Op) grammar.Op {
	if op == grammar.OpTypeHitObjectNV {
		return grammar.OpTypeHitObjectEXT
	}
	return op
}

// relate compares two different types in the ways that w asks of the result.
func (c *checker) relate(n int, typ ir.ID, otherN int, other ir.ID, w want) {
	var aspect string
	switch {
	case w&sameAsResult != 0:
		aspect = "type"
	case w&countOfResult != 0 && !c.sameCount(typ, other):
		aspect = "number of components"
	case w&widthOfResult != 0 && (c.shape(typ)^c.shape(other))&widths != 0:
		aspect = "width"
	case w&componentOfResult != 0 && c.component(typ) != c.component(other):
		aspect = "component type"
	default:
		return
	}
	rule := c.operandName(n) + " must have the same " + aspect + " as " + c.operandName(otherN)
	if aspect == "type" {
		c.mismatch(rule, c.describe(other), c.describe(typ))
	}
	c.mismatch(rule, "that of "+c.describe(other), c.describe(typ))
}

func (c *checker) sameCount(a, b ir.ID) bool {
	if (c.shape(a)|c.shape(b))&kindCooperative != 0 {
		return sameMatrixSize(c, a, b)
	}
	x, xKnown := c.length(a)
	y, yKnown := c.length(b)
	if !xKnown || !yKnown {
		return c.Op(a) == c.Op(b)
	}
	return x == y
}

func (w want) String() string {
	var words []string
	add := func(group shape, suffix string, names ...string) {
		var allowed []string
		for i, name := range names {
			if shape(w)&(group&-group<<i) == 0 && name != "" && !slices.Contains(allowed, name) {
				allowed = append(allowed, name)
			}
		}
		if shape(w)&group != 0 {
			words = append(words, oneOf(allowed)+suffix)
		}
	}
	if w == something {
		return "any type but void"
	} else if w&pointerTo != 0 {
		words = append(words, "pointer to")
	}
	unsignedName := "unsigned integer"
	if shape(w)&classSigned == 0 {
		unsignedName = "integer"
	}
	add(counts, "-component", "1", "2", "3", "4")
	add(widths, "-bit", "8", "16", "32", "64")
	add(classes, "", "boolean", "integer", unsignedName, "float", "float", "pointer", "void")
	add(kinds, "", "scalar", "vector", "matrix", "cooperative matrix")
	if op := grammar.Op(w >> opShift); op != 0 {
		words = append(words, op.String())
	}
	return strings.Join(words, " ")
}
