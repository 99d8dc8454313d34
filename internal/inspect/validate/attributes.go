package validate

import (
	"math/bits"
	"slices"

	"github.com/goshade/goshade/internal/base/arena"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// attributes holds the decorations of an ID or of a struct's member, and what has been worked
// out about it. Structs, global variables and whatever is decorated have them.
type attributes struct {
	set, ofMembers decorations
	members        int32 // the first member's attributes, which the others follow

	location, component, index uint32
	offset                     uint32
	arrayStride, matrixStride  uint32
	builtIn                    grammar.BuiltIn

	// Of a struct.
	depth, largestScalar uint8

	// Of a pointer type.
	addressed bool // it is in collected.addressTypes
}

// decorations is a set. The first 48 are at their own values, and some later ones follow.
type decorations uint64

const (
	decBlock         = decorations(1) << grammar.DecorationBlock
	decBufferBlock   = decorations(1) << grammar.DecorationBufferBlock
	decRowMajor      = decorations(1) << grammar.DecorationRowMajor
	decColMajor      = decorations(1) << grammar.DecorationColMajor
	decArrayStride   = decorations(1) << grammar.DecorationArrayStride
	decMatrixStride  = decorations(1) << grammar.DecorationMatrixStride
	decBuiltIn       = decorations(1) << grammar.DecorationBuiltIn
	decNoPerspective = decorations(1) << grammar.DecorationNoPerspective
	decFlat          = decorations(1) << grammar.DecorationFlat
	decPatch         = decorations(1) << grammar.DecorationPatch
	decCentroid      = decorations(1) << grammar.DecorationCentroid
	decSample        = decorations(1) << grammar.DecorationSample
	decInvariant     = decorations(1) << grammar.DecorationInvariant
	decRestrict      = decorations(1) << grammar.DecorationRestrict
	decAliased       = decorations(1) << grammar.DecorationAliased
	decLocation      = decorations(1) << grammar.DecorationLocation
	decComponent     = decorations(1) << grammar.DecorationComponent
	decIndex         = decorations(1) << grammar.DecorationIndex
	decBinding       = decorations(1) << grammar.DecorationBinding
	decDescriptorSet = decorations(1) << grammar.DecorationDescriptorSet
	decOffset        = decorations(1) << grammar.DecorationOffset

	decAnyBlock      = decBlock | decBufferBlock
	decMatrixLayout  = decRowMajor | decColMajor | decMatrixStride
	decInterpolation = decNoPerspective | decFlat | decCentroid | decSample

	directDecorations = 48
)

const (
	decPerVertex decorations = 1 << (directDecorations + iota)
	decPerPrimitive
	decRestrictPointer
	decAliasedPointer
	decWeightTexture
	decMatchTexture
	decMatchSampler
	decImport   // a linkage of that type
	decLayoutID // an offset or a stride that a constant gives
)

var exclusiveDecorations = [...]struct {
	pair decorations
	rule string
}{
	{decAnyBlock, "Block and BufferBlock exclude each other"},
	{decRowMajor | decColMajor, "RowMajor and ColMajor exclude each other"},
	{decRestrict | decAliased, "Restrict and Aliased exclude each other"},
	{decRestrictPointer | decAliasedPointer, "RestrictPointer and AliasedPointer exclude each other"},
}

func (n *attributes) has(any decorations) bool { return n.set&any != 0 }

// attributesOf returns id's attributes, or else empty ones that must not be changed.
func (c *checker) attributesOf(id ir.ID) *attributes { return &c.attributes[c.defs[id].attributes] }

// ownAttributes returns id's attributes, making them if need be, which may move the others.
func (c *checker) ownAttributes(id ir.ID) *attributes {
	if c.defs[id].attributes == 0 {
		c.defs[id].attributes = int32(len(c.attributes))
		c.attributes = append(arena.Reserve(c.attributes, 1), attributes{})
	}
	return c.attributesOf(id)
}

func (c *checker) memberAttributes(structure ir.ID, member int) *attributes {
	if first := c.attributesOf(structure).members; first != 0 {
		return &c.attributes[int(first)+member]
	}
	return &c.attributes[0]
}

// ownMemberAttributes makes the attributes for the struct and member index at operand n.
func ownMemberAttributes(c *checker, n int) (structure, member *attributes) {
	checkMember(c, n)
	id := c.args[n]
	if c.ownAttributes(id).members == 0 {
		c.attributesOf(id).members = int32(len(c.attributes))
		c.attributes = append(arena.Reserve(c.attributes, len(c.Args(id))), make([]attributes, len(c.Args(id)))...)
	}
	return c.attributesOf(id), c.memberAttributes(id, int(c.args[n+1]))
}

// gatherDecorations fills in the attributes, which the rules for types and variables read.
func gatherDecorations(c *checker) {
	grouped := false
	for _, id := range c.Sections[ir.Annotations] {
		switch c.at(id); c.op {
		case grammar.OpDecorate, grammar.OpDecorateId, grammar.OpDecorateString:
			recordDecoration(c, c.ownAttributes(c.args[0]), c.args[1:])
		case grammar.OpMemberDecorate, grammar.OpMemberDecorateString, grammar.OpMemberDecorateIdEXT:
			structure, member := ownMemberAttributes(c, 0)
			recordDecoration(c, member, c.args[2:])
			structure.ofMembers, c.onMembers = structure.ofMembers|member.set, c.onMembers|member.set
		case grammar.OpDecorationGroup:
			grouped = true
		case grammar.OpGroupDecorate:
			group := *c.attributesOf(c.wantOp(0, grammar.OpDecorationGroup))
			for _, target := range c.args[1:] {
				c.require(c.Op(target) != grammar.OpDecorationGroup, "a group cannot decorate a group")
				inheritGroup(c, c.ownAttributes(target), &group)
			}
		case grammar.OpGroupMemberDecorate:
			group := *c.attributesOf(c.wantOp(0, grammar.OpDecorationGroup))
			for n := 1; n < len(c.args); n += 2 {
				structure, member := ownMemberAttributes(c, n)
				inheritGroup(c, member, &group)
				structure.ofMembers, c.onMembers = structure.ofMembers|member.set, c.onMembers|member.set
			}
		}
	}
	c.distinct(func(a, b ir.ID) int {
		return slices.Compare(upTo(c, a, grammar.KindDecoration), upTo(c, b, grammar.KindDecoration))
	}, "the target already has this decoration")
	if grouped {
		checkGroupsAgree(c)
	}
}

// checkGroupsAgree checks that a decoration which a group repeats has the same value each time.
func checkGroupsAgree(c *checker) {
	type key struct {
		target ir.ID
		member int
		kind   grammar.Decoration
	}
	index, first := ir.NewIndex(c.Module), map[key][]ir.Word{}
	for target := range ir.ID(c.Len()) {
		for d := range index.Decorations(target) {
			k := key{target, d.Member, d.Kind}
			if params, repeated := first[k]; !repeated {
				first[k] = d.Params
			} else if d.Kind < grammar.DecorationUserSemantic && d.Kind != grammar.DecorationFuncParamAttr && !slices.Equal(params, d.Params) {
				c.at(d.Inst)
				c.fail("%v already has the decoration %v, with another value", target, d.Kind)
			}
		}
	}
}

// valuedDecorations are those whose parameter is kept.
var valuedDecorations = [...]grammar.Decoration{
	grammar.DecorationLocation, grammar.DecorationComponent, grammar.DecorationIndex, grammar.DecorationOffset,
	grammar.DecorationArrayStride, grammar.DecorationMatrixStride, grammar.DecorationBuiltIn,
}

func (n *attributes) value(kind grammar.Decoration) *uint32 {
	switch kind {
	case grammar.DecorationLocation:
		return &n.location
	case grammar.DecorationComponent:
		return &n.component
	case grammar.DecorationIndex:
		return &n.index
	case grammar.DecorationOffset:
		return &n.offset
	case grammar.DecorationArrayStride:
		return &n.arrayStride
	case grammar.DecorationMatrixStride:
		return &n.matrixStride
	case grammar.DecorationBuiltIn:
		return (*uint32)(&n.builtIn)
	}
	return nil
}

// recordDecoration keeps a decoration, given with its parameters.
func recordDecoration(c *checker, n *attributes, words []ir.Word) {
	kind := grammar.Decoration(words[0])
	if value := n.value(kind); value != nil {
		*value = uint32(words[1])
	}
	if kind >= directDecorations {
		addDecorations(c, n, laterDecoration(kind))
		if kind < grammar.DecorationUserSemantic && c.op != grammar.OpDecorateId {
			c.unique = append(c.unique, c.inst)
		}
		return
	}
	addDecorations(c, n, 1<<kind)
	if kind == grammar.DecorationLinkageAttributes && grammar.LinkageType(words[len(words)-1]) == grammar.LinkageTypeImport {
		n.set |= decImport
	}
	c.workgroupSize = c.workgroupSize || n.builtIn == grammar.BuiltInWorkgroupSize
}

func laterDecoration(kind grammar.Decoration) decorations {
	switch kind {
	case grammar.DecorationPerVertexKHR:
		return decPerVertex
	case grammar.DecorationPerPrimitiveEXT:
		return decPerPrimitive
	case grammar.DecorationRestrictPointer:
		return decRestrictPointer
	case grammar.DecorationAliasedPointer:
		return decAliasedPointer
	case grammar.DecorationWeightTextureQCOM:
		return decWeightTexture
	case grammar.DecorationBlockMatchTextureQCOM:
		return decMatchTexture
	case grammar.DecorationBlockMatchSamplerQCOM:
		return decMatchSampler
	case grammar.DecorationArrayStrideIdEXT, grammar.DecorationOffsetIdEXT:
		return decLayoutID
	}
	return 0
}

// upTo returns an instruction's operands as far as the first of some kind.
func upTo(c *checker, id ir.ID, kind grammar.Kind) []ir.Word {
	return c.Args(id)[:slices.Index(c.Kinds(id), kind)+1]
}

func inheritGroup(c *checker, n, group *attributes) {
	for _, kind := range valuedDecorations {
		if group.has(1 << kind) {
			*n.value(kind) = *group.value(kind)
		}
	}
	addDecorations(c, n, group.set&^n.set) // a group may repeat a decoration
}

func addDecorations(c *checker, n *attributes, added decorations) {
	if twice := n.set & added & (1<<directDecorations - 1) &^ (1 << grammar.DecorationFuncParamAttr); twice != 0 {
		c.fail("the target already has the decoration %v", grammar.Decoration(bits.TrailingZeros64(uint64(twice))))
	}
	const exclusive = decAnyBlock | decRowMajor | decColMajor | decRestrict | decAliased | decRestrictPointer | decAliasedPointer
	if n.set |= added; added&exclusive == 0 {
		return
	}
	for i := range exclusiveDecorations {
		row := &exclusiveDecorations[i]
		c.require(n.set&row.pair != row.pair, row.rule)
	}
}
