package glsl

import (
	"cmp"
	"slices"

	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	rules "github.com/goshade/goshade/internal/spv/layout"
)

var memoryWords = [...]struct {
	kind grammar.Decoration
	word string
}{
	{grammar.DecorationCoherent, "coherent "},
	{grammar.DecorationVolatile, "volatile "},
	{grammar.DecorationRestrict, "restrict "},
	{grammar.DecorationNonWritable, "readonly "},
	{grammar.DecorationNonReadable, "writeonly "},
}

// memoryQualifiers spells the decorations that pass the test.
func memoryQualifiers(has func(grammar.Decoration) bool) (text string) {
	for _, row := range &memoryWords {
		if has(row.kind) {
			text += row.word
		}
	}
	return text
}

// modelQualifiers spells what Vulkan's memory model says at each access, and GLSL once.
func (w *writer) modelQualifiers(owner ir.ID) (text string) {
	use := w.usage.of(owner)
	switch {
	case !w.usesVulkanMemoryModel():
		return ""
	case use.volatile:
		return "volatile "
	case use.coherence == "" || !w.vulkan && use.coherence == "nonprivate":
		return ""
	case !w.vulkan:
		return "coherent "
	}
	return use.coherence + " "
}

// declareOtherBlock declares a block that no host binds.
func (w *writer) declareOtherBlock(v *analysis.Variable, qualifiers []string, storage string) {
	w.declareBlock(v, w.blockName(v), qualifiers, storage)
}

func (w *writer) declareBlock(v *analysis.Variable, name string, qualifiers []string, storage string) {
	instance := w.instanceName(v, true)
	if instance != "" {
		instance = " " + instance + w.dimensions(w.m.Pointee(w.m.Type(v.ID)))
	}
	isUniform := storage == "uniform" && v.Descriptor != analysis.DescriptorPushConstants
	w.declare(v.ID, func() {
		w.block(v.ID, v.Type.Innermost(), blockHead{qualifiers, storage, name, isUniform})
		w.p.Line("}", instance, ";")
	})
}

type blockHead struct {
	qualifiers    []string
	storage, name string
	isUniform     bool
}

// block writes a block up to its closing brace. owner is its variable or, for a buffer reference, its type.
func (w *writer) block(owner ir.ID, t *analysis.Type, head blockHead) {
	p := w.p
	packing, fits := w.pack(t, head.isUniform)
	if !fits || len(t.Members) == 0 {
		w.refuse(w.usage.firstOf(w.m, owner), "the layout of the block "+head.name)
	}
	if packing.rules == rules.Scalar || packing.rules == rules.Std430 && head.isUniform {
		w.enable("GL_EXT_scalar_block_layout")
	}
	members := w.memberDecorations(t.ID)
	ofAll := func(kind grammar.Decoration) bool {
		return owner != t.ID && w.index.Has(owner, kind) || !slices.ContainsFunc(members, func(list decorations) bool { return !list.has(kind) })
	}
	// glslc lets a shader read a writeonly buffer, and OpenGL's compilers do not.
	holds := func(kind grammar.Decoration) bool {
		return kind != grammar.DecorationNonReadable || w.vulkan || !w.usage.of(owner).read
	}
	var common decorations
	memory := ""
	if head.storage == "buffer" {
		for _, row := range &memoryWords {
			if ofAll(row.kind) && holds(row.kind) {
				common = append(common, ir.Decoration{Kind: row.kind})
			}
		}
		memory = w.modelQualifiers(owner) + memoryQualifiers(common.has)
	}
	p.Line(layout(append(head.qualifiers, packing.rules.String())), memory, head.storage, " ", head.name, " {")
	inOrder := slices.IsSortedFunc(packing.members, func(a, b placed) int { return cmp.Compare(a.index, b.index) })
	if w.vulkan { // which lets offsets come in any order
		slices.SortFunc(packing.members, func(a, b placed) int { return cmp.Compare(a.index, b.index) })
	}
	for _, at := range packing.members {
		member, qualifiers := t.Members[at.index], []string(nil)
		if w.has(&enhancedLayouts) && (member.Offset != at.natural || !inOrder) {
			qualifiers = append(qualifiers, "offset = "+itoa(member.Offset))
		} else if member.Offset != at.natural {
			w.pad(at.end, member.Offset)
		}
		if at.rowMajor {
			qualifiers = append(qualifiers, "row_major")
		}
		if memory = ""; head.storage == "buffer" {
			memory = memoryQualifiers(func(kind grammar.Decoration) bool {
				return members[at.index].has(kind) && !common.has(kind) && holds(kind)
			})
		} else if member.IsRuntimeArray() {
			w.needVulkan("a uniform buffer whose size is not fixed", "GL_EXT_uniform_buffer_unsized_array", owner)
		}
		p.Line("    ", layout(qualifiers), memory, w.declarator(member.ID, p.Member(t.ID, at.index)), ";")
	}
}

// pad writes members that fill the bytes between two offsets.
func (w *writer) pad(from, to int) {
	const word, row = 4, 16
	for from < to {
		name := w.p.Unique("padding" + itoa(from))
		if rows := (to - from) / row; from%row == 0 && rows > 0 {
			w.p.Line("    vec4 ", name, "[", itoa(rows), "];")
			from += rows * row
		} else {
			w.p.Line("    float ", name, ";")
			from += word
		}
	}
}

// referenceName names a pointer to a block, and declares it.
func (w *writer) referenceName(typ ir.ID) string {
	m, block, at := w.m, w.m.Pointee(typ), w.usage.firstOf(w.m, typ)
	if m.StorageClass(typ) != grammar.StorageClassPhysicalStorageBuffer {
		w.refuse(at, "a pointer that is stored or returned")
	}
	if w.need(&references, at); m.Op(block) != grammar.OpTypeStruct {
		w.refuse(at, "a buffer reference to something other than a block")
	}
	if name := w.types.references[block]; name != "" {
		return name
	}
	name := w.p.Unique(cmp.Or(w.index.Name(block), "Reference"))
	if w.types.references == nil {
		w.types.references = map[ir.ID]string{}
	}
	w.types.references[block], w.types.undeclared = name, append(w.types.undeclared, block)
	w.preamble = append(w.preamble, "layout(buffer_reference) buffer "+name+";")
	return name
}

// declareReferences writes the blocks that buffer references point to, which may name more.
func (w *writer) declareReferences() (text string) {
	for i := 0; i < len(w.types.undeclared); i++ {
		block := w.types.undeclared[i]
		qualifiers := []string{"buffer_reference"}
		if alignment := w.usage.of(block).alignment; alignment != 0 && alignment != defaultAlignment {
			qualifiers = append(qualifiers, "buffer_reference_align = "+itoa(alignment))
		}
		text += w.p.Capture(func() {
			w.block(block, w.info.Type(block), blockHead{qualifiers, "buffer", w.types.references[block], false})
			w.p.Line("};\n")
		})
	}
	return text
}

// memberOf writes a member of the block that a pointer points to.
func (w *writer) memberOf(pointer ir.ID, i int) { w.p.Chain(pointer, w.m.ConstUint(uint32(i))) }

// loadBlock writes the value of a whole block, which in GLSL has no type, as a struct.
func (w *writer) loadBlock(id ir.ID) {
	w.p.Write(w.p.TypeName(w.m.Type(id)), "(")
	for i := range w.m.Args(w.m.Type(id)) {
		if i > 0 {
			w.p.Write(", ")
		}
		w.memberOf(w.m.Arg(id, 0), i)
	}
	w.p.Write(")")
}

func (w *writer) storeBlock(id ir.ID) {
	p, value := w.p, w.m.Arg(id, 1)
	for i := range w.m.Args(w.m.Type(value)) {
		p.Indent()
		w.memberOf(w.m.Arg(id, 0), i)
		p.Format(" = $p0.", 0, value)
		p.Write(p.Member(w.m.Type(value), i))
		p.End()
	}
}
