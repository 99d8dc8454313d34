package glsl

import (
	"cmp"
	"slices"

	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/pass/offsets"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// usage is what the functions do with the globals, which in GLSL their declarations must say.
type usage struct {
	first        []ir.ID // by ID: the first instruction that names it, or has it as its type
	variables    map[ir.ID]*variableUsage
	holders      map[ir.ID]int // by type: how many variables hold it, or an array of it
	valueLengths map[ir.ID]bool
	nonUniform   bool
}

// variableUsage is about a variable or, for buffer references, about a block type.
type variableUsage struct {
	members         uint64 // of a block of built-ins: a bit for each that is used
	read, written   bool   // a storage image, or for read also a buffer
	compared, plain ir.ID  // an instruction that samples it with a depth comparison, and one that does without
	coherence       string // the qualifier for the memory operands of Vulkan's memory model
	volatile        bool
	alignment       uint32 // of a buffer reference; zero for the default
}

// of returns the record of a variable, which may be empty.
func (u *usage) of(id ir.ID) *variableUsage {
	if u.variables[id] == nil {
		u.variables[id] = &variableUsage{}
	}
	return u.variables[id]
}

func (u *usage) isUsed(id ir.ID) bool { return u.first[id] != 0 }

// isValue reports whether an array of that length is ever a value or a parameter.
func (u *usage) isValue(m *ir.Module, length ir.ID) bool {
	if u.valueLengths == nil {
		u.valueLengths = map[ir.ID]bool{}
		note := func(typ ir.ID) {
			for ; m.Op(typ) == grammar.OpTypeArray; typ = m.Arg(typ, 0) {
				u.valueLengths[m.Arg(typ, 1)] = true
			}
		}
		for id := range m.Code() {
			note(m.Type(id))
		}
		for _, f := range m.Functions {
			for _, param := range f.Params {
				note(cmp.Or(m.Pointee(m.Type(param)), m.Type(param)))
			}
		}
	}
	return u.valueLengths[length]
}

// firstOf returns an instruction to blame for a global: itself if it has a source line, or else its first user.
func (u *usage) firstOf(m *ir.Module, id ir.ID) ir.ID {
	if m.Pos(id) == 0 && int(id) < len(u.first) {
		return u.first[id]
	}
	return id
}

func survey(w *writer) usage {
	m := w.m
	u := usage{first: make([]ir.ID, m.Len()), variables: map[ir.ID]*variableUsage{}, holders: map[ir.ID]int{}}
	for _, id := range m.Sections[ir.Globals] {
		if m.Op(id) == grammar.OpVariable {
			u.holders[m.WithoutArrays(m.Pointee(m.Type(id)))]++
		}
	}
	hasReferences := w.m.Declares(grammar.CapabilityPhysicalStorageBufferAddresses)
	for id := range m.Code() {
		if typ := m.Type(id); u.first[typ] == 0 {
			u.first[typ] = id
		}
		args, kinds := m.Operands(id)
		for i, kind := range kinds {
			if kind.IsID() && u.first[args[i]] == 0 {
				u.first[args[i]] = id
			}
			if hasReferences && kind.IsID() && isInnerReference(m, args[i]) && (i > 0 || !dereferences(m.Op(id))) && m.Op(id) != grammar.OpExtInst {
				w.refuse(id, "a buffer reference to a part of a block")
			}
		}
		switch op := m.Op(id); {
		case op == grammar.OpLoad || op == grammar.OpStore:
			u.access(w, id)
		case ir.IsChain(op):
			u.chain(w, id)
		case op == grammar.OpImageTexelPointer:
			v := u.of(legalize.HandleRoot(m, args[0]))
			v.read, v.written = true, true
		case op.Info().Class == grammar.ClassImage:
			u.image(m, id)
		}
	}
	u.nonUniform = w.vulkan && hasNonUniform(m)
	return u
}

func isInnerReference(m *ir.Module, id ir.ID) bool {
	return ir.IsChain(m.Op(id)) && m.StorageClass(m.Type(id)) == grammar.StorageClassPhysicalStorageBuffer
}

// dereferences reports whether an instruction only reaches through its first operand, and does not keep the address.
func dereferences(code grammar.Op) bool {
	class := code.Info().Class
	return class == grammar.ClassMemory || class == grammar.ClassAtomic
}

func hasNonUniform(m *ir.Module) bool {
	return slices.ContainsFunc(m.Sections[ir.Annotations], func(id ir.ID) bool {
		return m.Op(id) == grammar.OpDecorate && grammar.Decoration(m.Arg(id, 1)) == grammar.DecorationNonUniform
	})
}

func (u *usage) chain(w *writer, id ir.ID) {
	m := w.m
	class := m.StorageClass(m.Type(id))
	switch class {
	case grammar.StorageClassInput, grammar.StorageClassOutput:
		root, indexes := offsets.Path(m, id)
		typ := m.Pointee(m.Type(root))
		for ; m.IsArray(typ) && len(indexes) > 0; typ = m.Arg(typ, 0) {
			indexes = indexes[1:]
		}
		if m.Op(typ) == grammar.OpTypeStruct && len(indexes) > 0 {
			member, _ := m.ConstBits(indexes[0])
			u.of(root).members |= 1 << member
		}
	case grammar.StorageClassUniform, grammar.StorageClassUniformConstant, grammar.StorageClassStorageBuffer:
		root := m.Arg(id, 0)
		if w.vulkan || m.Op(root) != grammar.OpVariable || !m.IsArray(m.Pointee(m.Type(root))) || ir.IsConstant(m.Op(m.Arg(id, 1))) {
			return
		}
		if w.info.Variable(root).Descriptor.IsStorage() {
			w.need(&indexedStorage, id)
		}
	}
}

func (u *usage) access(w *writer, id ir.ID) {
	m, pointer := w.m, w.m.Arg(id, 0)
	class := m.StorageClass(m.Type(pointer))
	if class == grammar.StorageClassInput || class == grammar.StorageClassOutput {
		if m.Op(m.WithoutArrays(m.Pointee(m.Type(pointer)))) == grammar.OpTypeStruct {
			u.of(legalize.HandleRoot(m, pointer)).members = 1<<64 - 1
		}
		return
	}
	operands := m.Args(id)[1:]
	if m.Op(id) == grammar.OpStore {
		operands = operands[1:]
	}
	if !legalize.IsBufferClass(class) {
		return
	}
	if m.Op(id) == grammar.OpLoad {
		u.of(legalize.HandleRoot(m, pointer)).read = true
	}
	if len(operands) == 0 {
		return
	}
	owner, indexes := offsets.Path(m, pointer)
	if class == grammar.StorageClassPhysicalStorageBuffer {
		owner = m.Pointee(m.Type(owner))
	}
	v, mask := u.of(owner), grammar.MemoryAccess(operands[0])
	if mask&grammar.MemoryAccessAligned != 0 && class == grammar.StorageClassPhysicalStorageBuffer {
		v.align(offsets.Follow(m, w.info.Type(owner), indexes), uint32(operands[1]))
	}
	v.volatile = v.volatile || mask&grammar.MemoryAccessVolatile != 0
	if mask&(grammar.MemoryAccessMakePointerAvailable|grammar.MemoryAccessMakePointerVisible) != 0 {
		v.cohere(m, operands[len(operands)-1])
	} else if mask&grammar.MemoryAccessNonPrivatePointer != 0 && v.coherence == "" {
		v.coherence = "nonprivate"
	}
}

const defaultAlignment = 16

// align lowers a reference's alignment until GLSL would claim no more of an access than the module does.
func (v *variableUsage) align(address offsets.Address, promised uint32) {
	if v.alignment == 0 {
		v.alignment = defaultAlignment
	}
	claimed := v.alignment | address.Constant
	for _, term := range address.Terms {
		claimed |= term.Stride
	}
	if claimed&-claimed > promised {
		v.alignment = promised
	}
}

// cohere widens the variable's coherence to a scope.
func (v *variableUsage) cohere(m *ir.Module, scope ir.ID) {
	widths := [...]string{"", "nonprivate", "subgroupcoherent", "shadercallcoherent", "workgroupcoherent", "queuefamilycoherent", "devicecoherent"}
	value, _ := m.ConstBits(scope)
	scopes := []grammar.Scope{grammar.ScopeInvocation, grammar.ScopeSubgroup, grammar.ScopeShaderCallKHR, grammar.ScopeWorkgroup, grammar.ScopeQueueFamily}
	width := 1 + slices.Index(scopes, grammar.Scope(value))
	if width == 0 {
		width = len(widths) - 1
	}
	v.coherence = widths[max(width, slices.Index(widths[:], v.coherence))]
}

func (u *usage) image(m *ir.Module, id ir.ID) {
	switch op := m.Op(id); op {
	case grammar.OpImageRead, grammar.OpImageSparseRead, grammar.OpImageWrite:
		v, mask := u.of(legalize.HandleRoot(m, m.Arg(id, 0))), legalize.ImageOperandsOf(m, id).Mask
		v.read, v.written = v.read || op != grammar.OpImageWrite, v.written || op == grammar.OpImageWrite
		v.volatile = v.volatile || mask&grammar.ImageOperandsVolatileTexel != 0
		if mask&(grammar.ImageOperandsMakeTexelAvailable|grammar.ImageOperandsMakeTexelVisible) != 0 {
			v.cohere(m, m.Arg(id, len(m.Args(id))-1))
		}
	default:
		if s, ok := samplingOf(op); ok && s.compares {
			u.of(legalize.HandleRoot(m, m.Arg(id, 0))).compared = id
		} else if ok {
			u.of(legalize.HandleRoot(m, m.Arg(id, 0))).plain = id
		}
	}
}

// comparesUnlikeItsType reports whether the type of some combined sampler is no guide to whether GLSL must call it a shadow sampler.
func comparesUnlikeItsType(m *ir.Module) (unlike bool) {
	if !slices.ContainsFunc(m.Sections[ir.Globals], func(id ir.ID) bool { return m.Op(id) == grammar.OpTypeSampledImage }) || len(m.Functions) == 1 {
		return false
	}
	for id := range m.Code() {
		if s, ok := samplingOf(m.Op(id)); ok && m.Op(m.Arg(id, 0)) != grammar.OpSampledImage {
			unlike = unlike || s.compares != shapeOf(m, m.Type(m.Arg(id, 0))).depth
		}
	}
	return unlike
}
