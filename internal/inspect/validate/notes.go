package validate

import (
	"math/bits"
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// note holds the decorations of an ID or of a struct's member, and what has been worked
// out about it. Structs, global variables and whatever is decorated have one.
type note struct {
	set, ofMembers decorations
	members        int32 // the first member's note, which the others follow

	location, component, index uint32
	offset                     uint32
	arrayStride, matrixStride  uint32
	builtIn                    grammar.BuiltIn

	// Of a struct.
	depth, largestScalar uint8
	locations            uint32
	layout               checkedLayout

	// Of a pointer type.
	addressed bool // it is in checker.addressTypes

	// Of a global variable.
	lastUser int32 // the first block of the last function that used it
	listedBy int32 // the last entry point that listed it
	usedBy   int32 // the last entry point that used it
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

func (n *note) has(any decorations) bool { return n.set&any != 0 }

// noteOf returns id's note, or else an empty one that must not be changed.
func (c *checker) noteOf(id ir.ID) *note { return &c.notes[c.facts[id].note] }

// ownNote returns id's note, making it if need be, which may move the others.
func (c *checker) ownNote(id ir.ID) *note {
	if c.facts[id].note == 0 {
		c.facts[id].note = int32(len(c.notes))
		c.notes = append(c.notes, note{})
	}
	return c.noteOf(id)
}

func (c *checker) memberNote(structure ir.ID, member int) *note {
	if first := c.noteOf(structure).members; first != 0 {
		return &c.notes[int(first)+member]
	}
	return &c.notes[0]
}

// ownMemberNote makes the notes for the struct and member index at operand n.
func (c *checker) ownMemberNote(n int) (structure, member *note) {
	c.member(n)
	id := c.args[n]
	if c.ownNote(id).members == 0 {
		c.noteOf(id).members = int32(len(c.notes))
		c.notes = append(c.notes, make([]note, len(c.Args(id)))...)
	}
	return c.noteOf(id), c.memberNote(id, int(c.args[n+1]))
}

// gatherDecorations fills in the notes, which the rules for types and variables read.
func (c *checker) gatherDecorations() {
	for _, id := range c.Sections[ir.Annotations] {
		switch c.at(id); c.op {
		case grammar.OpDecorate, grammar.OpDecorateId, grammar.OpDecorateString:
			c.record(c.ownNote(c.args[0]), c.args[1:])
		case grammar.OpMemberDecorate, grammar.OpMemberDecorateString, grammar.OpMemberDecorateIdEXT:
			structure, member := c.ownMemberNote(0)
			c.record(member, c.args[2:])
			structure.ofMembers |= member.set
		case grammar.OpGroupDecorate:
			group := *c.noteOf(c.wantOp(0, grammar.OpDecorationGroup))
			for _, target := range c.args[1:] {
				c.require(c.Op(target) != grammar.OpDecorationGroup, "a group cannot decorate a group")
				c.inherit(c.ownNote(target), &group)
			}
		case grammar.OpGroupMemberDecorate:
			group := *c.noteOf(c.wantOp(0, grammar.OpDecorationGroup))
			for n := 1; n < len(c.args); n += 2 {
				structure, member := c.ownMemberNote(n)
				c.inherit(member, &group)
				structure.ofMembers |= member.set
			}
		}
	}
	c.distinct(func(a, b ir.ID) int {
		return slices.Compare(c.upTo(a, grammar.KindDecoration), c.upTo(b, grammar.KindDecoration))
	}, "the target already has this decoration")
}

// valuedDecorations are those whose parameter a note keeps.
var valuedDecorations = [...]grammar.Decoration{
	grammar.DecorationLocation, grammar.DecorationComponent, grammar.DecorationIndex, grammar.DecorationOffset,
	grammar.DecorationArrayStride, grammar.DecorationMatrixStride, grammar.DecorationBuiltIn,
}

func (n *note) value(kind grammar.Decoration) *uint32 {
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

// record notes a decoration, given with its parameters.
func (c *checker) record(n *note, words []ir.Word) {
	kind := grammar.Decoration(words[0])
	if value := n.value(kind); value != nil {
		*value = uint32(words[1])
	}
	if kind >= directDecorations {
		c.addDecorations(n, laterDecoration(kind))
		if kind < grammar.DecorationUserSemantic && c.op != grammar.OpDecorateId {
			c.unique = append(c.unique, c.inst)
		}
		return
	}
	c.addDecorations(n, 1<<kind)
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
func (c *checker) upTo(id ir.ID, kind grammar.Kind) []ir.Word {
	return c.Args(id)[:slices.Index(c.Kinds(id), kind)+1]
}

func (c *checker) inherit(n, group *note) {
	for _, kind := range valuedDecorations {
		if group.has(1 << kind) {
			*n.value(kind) = *group.value(kind)
		}
	}
	c.addDecorations(n, group.set)
}

func (c *checker) addDecorations(n *note, added decorations) {
	if twice := n.set & added & (1<<directDecorations - 1) &^ (1 << grammar.DecorationFuncParamAttr); twice != 0 {
		c.fail("the target already has the decoration %v", grammar.Decoration(bits.TrailingZeros64(uint64(twice))))
	}
	n.set |= added
	for i := range exclusiveDecorations {
		row := &exclusiveDecorations[i]
		c.require(n.set&row.pair != row.pair, row.rule)
	}
}
