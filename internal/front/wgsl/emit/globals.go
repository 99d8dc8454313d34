package emit

import (
	"github.com/goshade/goshade/internal/front/wgsl/program"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
	"github.com/goshade/goshade/internal/front/wgsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

func (e *Emitter) storageClass(space types.Space) grammar.StorageClass {
	if space == types.Storage && e.b.Version < grammar.V1_3 {
		return grammar.StorageClassUniform // with a BufferBlock
	}
	return [...]grammar.StorageClass{
		types.Function: grammar.StorageClassFunction, types.Private: grammar.StorageClassPrivate,
		types.Workgroup: grammar.StorageClassWorkgroup, types.Uniform: grammar.StorageClassUniform,
		types.Storage: grammar.StorageClassStorageBuffer, types.Immediate: grammar.StorageClassPushConstant,
		types.Handle: grammar.StorageClassUniformConstant,
	}[space]
}

func (e *Emitter) addVariable(class grammar.StorageClass, typ ir.ID, initializer ...ir.ID) ir.ID {
	return e.b.Add(grammar.OpVariable, e.b.Pointer(class, typ), append([]ir.Word{ir.Word(class)}, initializer...)...)
}

// global returns the place of a module-scope variable, which it declares on first use.
func (e *Emitter) global(decl syntax.ID) place {
	info := e.Info(decl)
	r := root{global: decl, typ: info.Type}
	switch {
	case info.Space == types.Uniform && !e.fitsStd140(info.Type):
		r.raw = true
	case info.Space == types.Uniform && e.Types.Contents(info.Type)&types.HasMatrix != 0:
		r.view = std140
	case info.Space >= types.Uniform && info.Space != types.Handle:
		r.view = laidOut
	}
	if e.bound[decl] == 0 {
		e.bound[decl] = e.named(e.declareGlobal(r), decl)
		e.debug.Global(e.described(e.bound[decl], decl))
	}
	r.variable = e.bound[decl]
	return place{root: e.memory.addRoot(r)}
}

func (e *Emitter) declareGlobal(r root) (id ir.ID) {
	info := e.Info(r.global)
	switch class := e.storageClass(info.Space); info.Space {
	case types.Private:
		if initializer := e.Node(r.global).B; initializer != 0 && e.Info(initializer).Phase == program.Const {
			return e.addVariable(class, e.typeOf(r.typ), e.value(initializer))
		}
		return e.addVariable(class, e.typeOf(r.typ), e.zero(r.typ))
	case types.Workgroup, types.Handle:
		id = e.addVariable(class, e.typeOf(r.typ))
	default:
		id = e.addVariable(class, e.blockType(r))
	}
	if a := e.AttributesOf(r.global); a.Has(program.Group) {
		e.b.Decorate(id, grammar.DecorationDescriptorSet, ir.Word(a.Numbers[program.Group]))
		e.b.Decorate(id, grammar.DecorationBinding, ir.Word(a.Numbers[program.Binding]))
		e.decorateAccess(id, info)
	}
	return id
}

func (e *Emitter) decorateAccess(id ir.ID, info *program.Info) {
	access, seenBy := info.Access, grammar.MemorySemanticsUniformMemory
	if info.Type.Kind() == types.Textures {
		access, seenBy = info.Type.Texture().Access, grammar.MemorySemanticsImageMemory
	} else if info.Space != types.Storage {
		return
	}
	switch access {
	case types.Read:
		e.b.Decorate(id, grammar.DecorationNonWritable)
	case types.Write:
		e.b.Decorate(id, grammar.DecorationNonReadable)
	case types.ReadWrite:
		e.memory.shared = append(e.memory.shared, sharedVariable{id, seenBy})
	}
}

// markCoherent lets barriers order the memory that they name. Without one, that would only cost time.
func (e *Emitter) markCoherent() {
	for _, v := range e.memory.shared {
		if e.memory.barriers&v.seenBy != 0 {
			e.b.Decorate(v.id, grammar.DecorationCoherent)
		}
	}
}

// blockType returns the struct of a buffer: its own type if that is a struct, or else one around it,
// which has the variable's name for itself and for its member, as in a Go shader.
func (e *Emitter) blockType(r root) ir.ID {
	decoration, name := grammar.DecorationBlock, e.NameOf(r.global)
	if space := e.Info(r.global).Space; space == types.Storage && e.storageClass(space) == grammar.StorageClassUniform {
		decoration = grammar.DecorationBufferBlock
	}
	var id ir.ID
	switch {
	case r.raw:
		id = e.rawBlock(r)
	case r.isWrapped():
		id = e.declareStruct(name, []types.Member{{Name: name, Type: r.typ}}, r.view)
	default:
		// Each buffer has a struct of its own, since one can be a Block and another a BufferBlock.
		id = e.structType(r.typ, r.view)
	}
	e.b.Decorate(id, decoration)
	return id
}
